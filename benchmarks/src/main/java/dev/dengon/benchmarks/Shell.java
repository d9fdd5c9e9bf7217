package dev.dengon.benchmarks;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Series;
import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The {@code dengon} command as a script would call it. */
final class Shell {
  /** The system property in which the launcher gives its own path. */
  static final String LAUNCHER = "dengon.launcher";

  private Shell() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload("shell", "shell-write", "./dengon write, start to exit", Shell::write));
  }

  private static Verdict write(Bench bench) throws Exception {
    Path launcher = Path.of(System.getProperty(LAUNCHER, ""));
    if (!Files.isRegularFile(launcher)) {
      return bench.skip("there is no launcher to time; run this as ./dengon bench");
    }
    return bench.gauge(
        0.35, "s", List.of(new Side<>("Dengon", () -> medianSeconds(launcher, bench.settings()))));
  }

  private static double medianSeconds(Path launcher, Settings settings)
      throws IOException, InterruptedException {
    String url = DengonServer.start(settings).url();
    try (Space space = Space.open(url)) {
      // The first run is not counted: the launcher may have to build, and the server is cold.
      double[] seconds = new double[1 + settings.windows()];
      for (int run = 0; run < seconds.length; run++) {
        List<String> command =
            List.of(launcher.toString(), "write", "--url", url, "run", Integer.toString(run));
        long start = System.nanoTime();
        Check.equal(0, Child.run(command), "exit status");
        seconds[run] = (System.nanoTime() - start) / 1e9;
        Check.that(
            space.takeAll(Template.all()).equals(List.of(Tuple.of("run", run))),
            "the tuple did not arrive once");
      }
      return Series.median(Arrays.copyOfRange(seconds, 1, seconds.length));
    }
  }
}
