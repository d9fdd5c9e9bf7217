package dev.dengon.spi;

import dev.dengon.value.Durations;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The real clock. Busy virtual threads must not delay a lease's renewal, so alarms ring on a
 * platform thread and take no lock. With a scheduled executor, a virtual thread that has queued for
 * the executor's lock and finds no carrier holds up every thread behind it.
 */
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
    return Alarms.set(time, task);
  }

  private record Due(long time, long order) implements Comparable<Due>, Alarm {
    @Override
    public int compareTo(Due other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }

    @Override
    public void cancel() {
      Alarms.TASKS.remove(this);
    }
  }

  /** Loaded with the first alarm, which so starts the thread. */
  private static final class Alarms {
    static final ConcurrentSkipListMap<Due, Runnable> TASKS = new ConcurrentSkipListMap<>();
    private static final AtomicLong ORDER = new AtomicLong();

    /** Is forever while the thread looks at the tasks, so that it misses none added meanwhile. */
    private static volatile long wakesAt = Durations.FOREVER;

    private static final Thread THREAD =
        Thread.ofPlatform().daemon().name("dengon-alarms").start(Alarms::run);

    static Alarm set(long time, Runnable task) {
      Due due = new Due(time, ORDER.getAndIncrement());
      TASKS.put(due, task);
      if (time < wakesAt) {
        LockSupport.unpark(THREAD);
      }
      return due;
    }

    private static void run() {
      while (true) {
        long next = ringWhatIsDue();
        wakesAt = next;
        // A stray interrupt would end every park at once.
        var _ = Thread.interrupted();
        LockSupport.parkNanos(next - INSTANCE.now());
        wakesAt = Durations.FOREVER;
      }
    }

    /** Returns when the next alarm is due. */
    private static long ringWhatIsDue() {
      for (var first = TASKS.firstEntry(); first != null; first = TASKS.firstEntry()) {
        if (first.getKey().time > INSTANCE.now()) {
          return first.getKey().time;
        } else if (TASKS.remove(first.getKey()) != null) {
          ring(first.getValue());
        }
      }
      return Durations.FOREVER;
    }

    private static void ring(Runnable task) {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        THREAD.getUncaughtExceptionHandler().uncaughtException(THREAD, e);
      }
    }
  }
}
