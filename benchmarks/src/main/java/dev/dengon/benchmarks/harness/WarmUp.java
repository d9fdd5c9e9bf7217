package dev.dengon.benchmarks.harness;

import java.time.Duration;

/**
 * Decides when one side has reached a steady state: it has stopped getting faster, and the compiler
 * has gone quiet. The rate alone would mislead, as code can sit in a slow tier for seconds while
 * the compiler competes with the workload for a core.
 */
final class WarmUp {
  /** A rise in speed, or a share of the time spent compiling, below this is noise. */
  private static final double NOISE = 0.05;

  /** A side that never settles is measured after this many times the least warm-up. */
  private static final int PATIENCE = 8;

  private final long leastNanos;
  private long spentNanos;
  private double bestRate;
  private boolean steady;

  WarmUp(Duration least) {
    this.leastNanos = least.toNanos();
  }

  void record(double rate, Duration took, Duration compiling) {
    spentNanos += took.toNanos();
    steady = rate <= bestRate * (1 + NOISE) && compiling.toNanos() <= took.toNanos() * NOISE;
    bestRate = Math.max(bestRate, rate);
  }

  boolean isOver() {
    return spentNanos > (steady ? leastNanos : leastNanos * PATIENCE);
  }
}
