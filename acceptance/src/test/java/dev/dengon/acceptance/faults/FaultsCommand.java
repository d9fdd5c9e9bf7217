package dev.dengon.acceptance.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.dengon.acceptance.support.Storages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scripts/faults.sh",
    description = "Puts a cluster of three through faults, and checks what its clients saw.",
    showDefaultValues = true)
final class FaultsCommand implements Callable<Integer> {
  @Option(names = "--faults", paramLabel = "N", description = "How many faults.")
  int count = 200;

  @Option(names = "--seed", paramLabel = "S", description = "Fixes the faults and the calls.")
  long seed = 1;

  @Option(
      names = "--only",
      paramLabel = "KIND",
      split = ",",
      description = "Take turns at these: ${COMPLETION-CANDIDATES}.")
  List<Fault> only;

  @Option(names = "--help", usageHelp = true, description = "Show this.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new FaultsCommand()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Fault> faults =
        only == null
            ? Fault.deal(count, new Random(seed))
            : IntStream.range(0, count).mapToObj(i -> only.get(i % only.size())).toList();
    Path directory = Files.createTempDirectory("dengon-faults-");
    System.out.printf("%d faults with seed %d; data and logs are in %s%n", count, seed, directory);
    Instant start = Instant.now();
    FaultRun.Verdict verdict;
    try (Deployment deployment = new Deployment(directory, rehearsed(directory), 3)) {
      verdict = new FaultRun(deployment, seed, System.out::println).through(faults);
    } catch (AssertionError | RuntimeException e) {
      e.printStackTrace();
      return failed(directory);
    }
    if (!verdict.violations().isEmpty()) {
      verdict.violations().stream().limit(20).forEach(System.out::println);
      return failed(directory);
    }
    faults.stream()
        .collect(groupingBy(fault -> fault, TreeMap::new, counting()))
        .forEach((fault, times) -> System.out.printf("%5d %s%n", times, fault));
    System.out.printf(
        "PASSED %d faults in %d s: %d calls in the history, %d snapshots seen, exceptions %s%n",
        count,
        Duration.between(start, Instant.now()).toSeconds(),
        verdict.calls(),
        verdict.snapshots(),
        verdict.errors());
    Storages.delete(directory);
    return 0;
  }

  /**
   * A removed node ends by itself, and leaves an archive of classes that others start from sooner.
   */
  private Launch rehearsed(Path directory) throws IOException {
    Path archive = directory.resolve("classes.jsa");
    Launch recording = Launch.DENGON.with("-XX:ArchiveClassesAtExit=" + archive);
    try (Deployment rehearsal = new Deployment(directory.resolve("rehearsal"), recording, 3)) {
      rehearsal.start();
      rehearsal.removeMember(rehearsal.leaderOf(0));
    }
    return Launch.DENGON.with("-XX:SharedArchiveFile=" + archive).with("-Xlog:cds=off");
  }

  private int failed(Path directory) {
    System.out.printf("FAILED with seed %d; data and logs are kept in %s%n", seed, directory);
    return 1;
  }
}
