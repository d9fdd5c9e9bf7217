package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.benchmarks.harness.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The JVM of one workload. Its arguments are the workload's name and then those of the run. */
final class WorkloadMain {
  private WorkloadMain() {}

  static Verdict fork(Workload workload, Settings settings, List<String> runArguments)
      throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(settings.jvmFlags());
    flags.add("-D" + Shell.LAUNCHER + "=" + System.getProperty(Shell.LAUNCHER, ""));
    flags.add("-Ddengon.home=" + System.getProperty("dengon.home", "."));
    List<String> arguments = new ArrayList<>(runArguments);
    arguments.addFirst(workload.name());
    int status = Child.run(Child.java(flags, WorkloadMain.class, arguments));
    Verdict verdict = Verdict.ofStatus(status);
    if (verdict == Verdict.FAILED) {
      System.out.println("  FAILED with exit status " + status);
    }
    return verdict;
  }

  static void main(String[] arguments) throws Exception {
    failOnUncaughtExceptions();
    Settings settings = new Settings();
    settings.parser().parseArgs(Arrays.copyOfRange(arguments, 1, arguments.length));
    Workload workload = Catalog.select(List.of(arguments[0])).getFirst();
    System.exit(workload.body().run(new Bench(settings, System.out)).status());
  }

  /**
   * A thread that died unseen would leave the others waiting for it. When the run is interrupted,
   * though, callers fail only because their server is being stopped.
   */
  private static void failOnUncaughtExceptions() {
    AtomicBoolean ending = new AtomicBoolean();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> ending.set(true)));
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          if (!ending.getAndSet(true)) {
            failure.printStackTrace();
            System.exit(Verdict.FAILED.status());
          }
        });
  }
}
