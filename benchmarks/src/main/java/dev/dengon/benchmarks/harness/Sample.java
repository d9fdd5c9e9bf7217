package dev.dengon.benchmarks.harness;

/** What one window did, in how much time on the clock and on the CPUs. */
public record Sample(long operations, long nanos, long cpuNanos) {
  double perSecond() {
    return operations * 1e9 / nanos;
  }
}
