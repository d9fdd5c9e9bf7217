package dev.dengon.acceptance.faults;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Puts a deployment through faults under load, and judges what its clients saw. The seed fixes the
 * faults and the callers' choices; how they interleave is up to the machine.
 */
final class FaultRun {
  /**
   * @param snapshots how many different snapshot files were seen
   * @param errors how many calls threw, by exception
   */
  record Verdict(List<String> violations, int calls, int snapshots, Map<String, Long> errors) {}

  private final Deployment deployment;
  private final Random random;
  private final Consumer<String> progress;
  private final Set<String> snapshots = new HashSet<>();

  FaultRun(Deployment deployment, long seed, Consumer<String> progress) {
    this.deployment = deployment;
    this.random = new Random(seed);
    this.progress = progress;
  }

  /** Throws if the deployment does not recover from a fault. */
  Verdict through(List<Fault> faults) throws IOException, InterruptedException {
    deployment.start();
    try (Workload workload = new Workload()) {
      workload.start(deployment::url, deployment.spaces(), random);
      workload.awaitEveryCaller();
      for (int i = 0; i < faults.size() && workload.records.violations.isEmpty(); i++) {
        String heading = "%d/%d %s".formatted(i + 1, faults.size(), faults.get(i));
        try {
          survive(faults.get(i), heading, workload);
        } catch (RuntimeException | AssertionError e) {
          throw new AssertionError("at fault " + heading + ": " + e.getMessage(), e);
        }
      }
      List<String> violations = workload.finish();
      deployment.keep("history.txt", workload.records.history);
      return new Verdict(
          violations, workload.records.history.size(), snapshots.size(), workload.errors());
    }
  }

  private void survive(Fault fault, String heading, Workload workload)
      throws IOException, InterruptedException {
    Instant start = Instant.now();
    // With a seed of its own, a fault's choices do not depend on how earlier ones turned out.
    String what = new Injector(deployment, workload, new Random(random.nextLong())).inject(fault);
    deployment.awaitHealthy();
    workload.hurry();
    workload.awaitEveryCaller();
    deployment.members().forEach(node -> snapshots.addAll(node.snapshots()));
    progress.accept(
        "%tT %s: %s (%.1f s)"
            .formatted(
                start.atZone(ZoneOffset.UTC),
                heading,
                what,
                Duration.between(start, Instant.now()).toMillis() / 1000.0));
  }
}
