package dev.dengon.raft;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.spi.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * A clock that moves only when told to. No alarm rings, so a node writes only when it is called.
 */
final class StillClock implements Clock {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  /** A node takes a longer step for an outage, and forgives every lease. */
  private static final Duration STEP = Duration.ofMillis(500);

  private volatile long now;

  StillClock() {
    this(Duration.ZERO);
  }

  StillClock(Duration afterStart) {
    now = Duration.between(Instant.EPOCH, START.plus(afterStart)).toNanos();
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public Alarm at(long time, Runnable task) {
    return () -> {};
  }

  /** Lets time pass while the space runs. */
  void run(Duration amount, Space space) {
    for (long steps = amount.dividedBy(STEP); steps > 0; steps--) {
      jump(STEP);
      space.count(Template.of("tick"));
    }
  }

  synchronized void jump(Duration amount) {
    now = now + amount.toNanos();
  }
}
