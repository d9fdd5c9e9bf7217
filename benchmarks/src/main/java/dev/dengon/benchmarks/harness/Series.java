package dev.dengon.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The measured windows of one side. */
public record Series(String label, List<Sample> samples) {
  /** Returns the middle value, or the mean of the middle two. */
  public static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  double perSecond() {
    return median(rates().toArray());
  }

  /** Sums over all windows, because the system counts a process's CPU time in coarse ticks. */
  double cpuNanosEach() {
    return (double) samples.stream().mapToLong(Sample::cpuNanos).sum()
        / samples.stream().mapToLong(Sample::operations).sum();
  }

  DoubleStream rates() {
    return samples.stream().mapToDouble(Sample::perSecond);
  }
}
