package dev.dengon.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times sequential and parallel code for one result, equally warmed up. */
final class SpeedUp {
  /** The two take turns this often and the best times count, so the first turn is the warm-up. */
  private static final int TURNS = 4;

  interface Computation {
    long compute() throws InterruptedException;
  }

  private SpeedUp() {}

  static void measure(String what, Computation sequential, Computation parallel, Report report)
      throws InterruptedException {
    long sequentialNanos = Long.MAX_VALUE;
    long parallelNanos = Long.MAX_VALUE;
    List<Long> expected = new ArrayList<>();
    List<Long> results = new ArrayList<>();
    for (int turn = 0; turn < TURNS; turn++) {
      sequentialNanos = Math.min(sequentialNanos, time(sequential, expected));
      parallelNanos = Math.min(parallelNanos, time(parallel, results));
    }
    report.say(what + ": " + results.getLast());
    report.say(
        String.format(
            Locale.ROOT,
            "sequential %d ms, parallel %d ms on %d cores: speed-up %.2f",
            sequentialNanos / 1_000_000,
            parallelNanos / 1_000_000,
            Runtime.getRuntime().availableProcessors(),
            (double) sequentialNanos / parallelNanos));
    report.check("the same as the sequential result", results, expected);
  }

  private static long time(Computation computation, List<Long> results)
      throws InterruptedException {
    long start = System.nanoTime();
    results.add(computation.compute());
    return System.nanoTime() - start;
  }
}
