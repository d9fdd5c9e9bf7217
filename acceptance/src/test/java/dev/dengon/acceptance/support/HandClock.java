package dev.dengon.acceptance.support;

import static java.time.Duration.ofMillis;

import dev.dengon.spi.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/** A clock that moves only when a test moves it. Alarms ring on the thread that does so. */
public final class HandClock implements Clock {
  private static final Instant FIRST_START = Instant.parse("2030-01-01T00:00:00Z");
  private static final AtomicInteger CLOCKS_MADE = new AtomicInteger();

  /** A server takes a longer step for a stall of its own, and forgives every lease. */
  private static final long STEP_NANOS = ofMillis(500).toNanos();

  private record Due(long time, long order, Runnable task) {}

  /**
   * Each clock starts later than the last, since time never goes back in a cluster that tests
   * share.
   */
  public final Instant start =
      FIRST_START.plus(Duration.ofDays(7L * CLOCKS_MADE.getAndIncrement()));

  private final TreeSet<Due> alarms =
      new TreeSet<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
  private volatile long now = Duration.between(Instant.EPOCH, start).toNanos();
  private long alarmsSet;

  @Override
  public long now() {
    return now;
  }

  @Override
  public synchronized Alarm at(long time, Runnable task) {
    Due due = new Due(time, alarmsSet++, task);
    if (time <= now) {
      Thread.startVirtualThread(task);
    } else {
      alarms.add(due);
    }
    return () -> forget(due);
  }

  /** Moves on in steps, and after each lets {@code settle} wait until the space has seen it. */
  public void advance(Duration amount, Runnable settle) {
    for (long left = amount.toNanos(); left > 0; left -= STEP_NANOS) {
      step(Math.min(left, STEP_NANOS)).forEach(Runnable::run);
      settle.run();
    }
  }

  /** Moves on at once, as time does for a process that was stopped. */
  public void jump(Duration amount) {
    step(amount.toNanos()).forEach(Runnable::run);
  }

  private synchronized List<Runnable> step(long nanos) {
    long time = now + nanos;
    now = time;
    List<Runnable> ringing = new ArrayList<>();
    while (!alarms.isEmpty() && alarms.first().time() <= time) {
      ringing.add(alarms.removeFirst().task());
    }
    return ringing;
  }

  private synchronized void forget(Due due) {
    alarms.remove(due);
  }
}
