package dev.dengon.raft;

import dev.dengon.spi.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Holds the next batch back for the callers that were just answered. Otherwise they would find it
 * gone, and two halves of the callers would take turns at a sync that all could share. Only the
 * edge touches it.
 */
final class Linger {
  private static final long MAX_NANOS = 2_000_000;

  private final Runnable wake;
  private int missing;
  private long until;
  private Clock.@Nullable Alarm alarm;

  /** {@code wake} is run, on some thread, when a wait is over. */
  Linger(Runnable wake) {
    this.wake = wake;
  }

  /** Starts a wait, for at most as long as the batch took, and never for a lone caller. */
  void answered(int answers, long batchNanos) {
    missing = answers - 1;
    until = Clock.system().now() + Math.min(batchNanos, MAX_NANOS);
  }

  void arrived() {
    missing--;
  }

  boolean holds() {
    if (missing > 0 && Clock.system().now() < until) {
      if (alarm == null) {
        alarm = Clock.system().at(until, wake);
      }
      return true;
    }
    end();
    return false;
  }

  void end() {
    missing = 0;
    if (alarm != null) {
      alarm.cancel();
      alarm = null;
    }
  }
}
