package dev.dengon;

/** The memory budget has no room for the write, which had no effect. Takes go on. */
public final class SpaceFullException extends LimitException {
  public SpaceFullException(String message) {
    super(message);
  }
}
