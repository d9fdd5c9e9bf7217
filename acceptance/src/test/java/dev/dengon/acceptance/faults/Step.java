package dev.dengon.acceptance.faults;

/**
 * One call on the tuples of one key. Every tuple that is written has a number of its own.
 *
 * @param tuple the number written or returned, or {@link #NONE}
 * @param start a tick from before the call, on a counter that all callers share
 * @param end a tick from after it, or {@link #UNKNOWN} if it may or may not have taken effect
 */
record Step(String key, Verb verb, long tuple, long start, long end) {
  static final long NONE = -1;
  static final long UNKNOWN = Long.MAX_VALUE;

  enum Verb {
    WRITE,
    TAKE,
    READ
  }

  boolean isKnown() {
    return end != UNKNOWN;
  }

  /** Returns whether this showed that its tuple was the oldest of its key. */
  boolean isSighting() {
    return verb != Verb.WRITE && tuple != NONE;
  }

  @Override
  public String toString() {
    return "%s [%d, %s] %s %s"
        .formatted(key, start, isKnown() ? end : "?", verb, tuple == NONE ? "-" : tuple);
  }
}
