package dev.dengon.benchmarks.harness;

import java.util.Locale;
import java.util.stream.Stream;

/** How a workload ended. Its JVM tells the run by its exit status. */
public enum Verdict {
  MET(0),
  MISSED(10),
  NOT_JUDGED(11),
  SKIPPED(12),
  FAILED(1);

  private final int status;

  Verdict(int status) {
    this.status = status;
  }

  public static Verdict ofStatus(int status) {
    return Stream.of(values()).filter(each -> each.status == status).findAny().orElse(FAILED);
  }

  public int status() {
    return status;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
