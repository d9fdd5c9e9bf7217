package dev.dengon.spi;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The real clock. Its one thread exists only while an alarm is set. */
final class SystemClock implements Clock {
  static final SystemClock INSTANCE = new SystemClock();

  private final long offset =
      TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()) - System.nanoTime();

  private SystemClock() {}

  @Override
  public long now() {
    return System.nanoTime() + offset;
  }

  @Override
  public Alarm at(long time, Runnable task) {
    Future<?> scheduled = Alarms.EXECUTOR.schedule(task, time - now(), TimeUnit.NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  private static final class Alarms {
    // A platform thread, so that busy virtual threads cannot delay a lease's renewal.
    static final ScheduledThreadPoolExecutor EXECUTOR =
        new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("dengon-alarms").factory());

    static {
      EXECUTOR.setRemoveOnCancelPolicy(true);
      EXECUTOR.setKeepAliveTime(1, TimeUnit.MINUTES);
      EXECUTOR.allowCoreThreadTimeOut(true);
    }
  }
}
