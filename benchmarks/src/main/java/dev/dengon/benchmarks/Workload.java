package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Verdict;

/** A named measurement. */
record Workload(String group, String name, String summary, Body body) {
  /** Runs in a JVM of its own, which ends straight afterwards and so frees whatever it opened. */
  @FunctionalInterface
  interface Body {
    Verdict run(Bench bench) throws Exception;
  }
}
