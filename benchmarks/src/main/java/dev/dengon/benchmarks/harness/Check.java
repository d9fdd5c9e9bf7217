package dev.dengon.benchmarks.harness;

/** Stops a workload whose result is wrong. The checks are cheap enough for a measured loop. */
public final class Check {
  private Check() {}

  public static void equal(long expected, long actual, String what) {
    if (expected != actual) {
      throw new IllegalStateException(what + ": expected " + expected + ", but got " + actual);
    }
  }

  public static void that(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
