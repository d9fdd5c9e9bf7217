package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.benchmarks.harness.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** {@code dengon bench}: runs each chosen workload in a fresh JVM, and sums up. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.exit(run(arguments));
  }

  static int run(String... arguments) throws IOException, InterruptedException {
    Settings settings = new Settings();
    CommandLine parser = settings.parser();
    List<Workload> workloads;
    try {
      parser.parseArgs(arguments);
      workloads = Catalog.select(settings.names());
    } catch (ParameterException | IllegalArgumentException e) {
      System.err.println("dengon bench: " + e.getMessage());
      return 2;
    }
    if (settings.wantsHelp()) {
      parser
          .getCommandSpec()
          .usageMessage()
          .description("Runs Dengon and a reference in turn, and prints the ratios.");
      System.out.println(parser.getUsageMessage() + "\nWorkloads and their groups:");
    }
    if (settings.wantsHelp() || settings.wantsList()) {
      System.out.print(Catalog.listing());
      return 0;
    }
    printConditions(settings);
    Map<Verdict, List<String>> verdicts = new EnumMap<>(Verdict.class);
    for (Workload workload : workloads) {
      System.out.println("\n" + workload.name() + ": " + workload.summary());
      Verdict verdict = WorkloadMain.fork(workload, settings, List.of(arguments));
      verdicts.computeIfAbsent(verdict, _ -> new ArrayList<>()).add(workload.name());
    }
    System.out.println();
    verdicts.forEach(Main::printTally);
    return verdicts.containsKey(Verdict.FAILED) ? 1 : 0;
  }

  private static void printConditions(Settings settings) {
    System.out.printf(
        Locale.ROOT,
        "Java %s, %s %s, %d cores; median of %d windows of %d ms a side%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        settings.windows(),
        settings.window().toMillis());
    if (settings.isQuick()) {
      System.out.println(
          "A quick run uses a tenth of the data and cold code, so it judges nothing.");
    }
  }

  private static void printTally(Verdict verdict, List<String> names) {
    boolean routine = verdict == Verdict.MET || verdict == Verdict.NOT_JUDGED;
    System.out.println(
        names.size() + " " + verdict + (routine ? "" : ": " + String.join(" ", names)));
  }
}
