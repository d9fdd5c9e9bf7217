package dev.dengon.spi;

/** Tells the time and rings alarms. Tests put in one that they move by hand. */
public interface Clock {
  /** An alarm that has been set. */
  interface Alarm {
    void cancel();
  }

  /** Returns nanoseconds since 1970. The value never falls. */
  long now();

  /** Runs a task, which must not block for long, once {@link #now} has reached {@code time}. */
  Alarm at(long time, Runnable task);

  /** Returns the clock that read the wall clock once and has followed the monotonic one since. */
  static Clock system() {
    return SystemClock.INSTANCE;
  }
}
