package dev.dengon.benchmarks.harness;

/** What Dengon must reach against the fastest reference. */
public record Target(double bound, boolean comparesTime) {
  public static Target speedAtLeast(double ratio) {
    return new Target(ratio, false);
  }

  public static Target timeAtMost(double ratio) {
    return new Target(ratio, true);
  }

  double ratio(Series dengon, Series reference) {
    double speed = dengon.perSecond() / reference.perSecond();
    return comparesTime ? 1 / speed : speed;
  }

  boolean isMetBy(double ratio) {
    return comparesTime ? ratio <= bound : ratio >= bound;
  }
}
