package dev.dengon.benchmarks;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Payload;
import dev.dengon.benchmarks.channels.WorkerChannel;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import dev.dengon.benchmarks.harness.Window;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a durable server restarts, and whether it grows under steady work. */
final class Endurance {
  private static final int BATCH = 10_000;
  private static final int CHURN_SAMPLES = 40;
  private static final Duration CHURN = Duration.ofMinutes(10);

  /** Room for 10M tuples within the default memory budget. */
  private static final List<String> LARGE_HEAP = List.of("-Xmx12g");

  private Endurance() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload(
            "durable",
            "restart",
            "kill -9 with 1M tuples, from start to the first answer",
            Endurance::restart),
        new Workload(
            Catalog.LONG,
            "restart-10m",
            "the same with 10M tuples against 1M",
            Endurance::restartLarge),
        new Workload(
            Catalog.LONG, "churn", "heap and disk over 10 minutes of jobs", Endurance::churn));
  }

  private static Verdict restart(Bench bench) throws Exception {
    return bench.gauge(
        5,
        "s",
        List.of(
            new Side<>(
                "Dengon", () -> restartSeconds(List.of(), bench.settings().size(1_000_000)))));
  }

  private static Verdict restartLarge(Bench bench) throws Exception {
    double small = restartSeconds(LARGE_HEAP, bench.settings().size(1_000_000));
    double large = restartSeconds(LARGE_HEAP, bench.settings().size(10_000_000));
    bench.note("1M tuples: %.2f s; 10M tuples: %.2f s".formatted(small, large));
    return bench.gauge(12, "x the time", List.of(new Side<>("Dengon", () -> large / small)));
  }

  private static double restartSeconds(List<String> jvmFlags, int tuples) throws IOException {
    DurableServer server = DurableServer.start(jvmFlags, Machine.scratch(), List.of());
    try (Space space = Space.open(server.url())) {
      fill(space, tuples);
    }
    server.process().kill();
    long start = System.nanoTime();
    server = DurableServer.start(jvmFlags, server.data(), List.of());
    try (Space space = Space.open(server.url())) {
      Check.equal(tuples, space.count(Template.all()), "tuples after the restart");
      return (System.nanoTime() - start) / 1e9;
    } finally {
      server.process().kill();
    }
  }

  private static void fill(Space space, int tuples) {
    for (int first = 0; first < tuples; first += BATCH) {
      space.writeAll(
          IntStream.range(first, Math.min(tuples, first + BATCH))
              .mapToObj(id -> Tuple.of("item", id, Payload.BYTES))
              .toList());
    }
  }

  /** Both go up and down between snapshots, so the peaks of the two halves are compared. */
  private static Verdict churn(Bench bench) throws Exception {
    DurableServer server = DurableServer.start(List.of(), Machine.scratch(), List.of());
    try (Space standing = Space.open(server.url().replace("/default", "/standing"))) {
      fill(standing, bench.settings().size(100_000));
    }
    Space space = Space.open(server.url());
    Contender workers =
        Traffic.pairs(
            Thread.ofVirtual().factory(),
            Stream.generate(() -> new WorkerChannel(space, "job")).limit(50).toList());
    Duration window =
        bench.settings().isQuick() ? bench.settings().window() : CHURN.dividedBy(CHURN_SAMPLES);
    double[] heap = new double[2];
    double[] disk = new double[2];
    long jobs = 0;
    for (int sample = 0; sample < CHURN_SAMPLES; sample++) {
      jobs += workers.run(new Window(window)).operations();
      int half = 2 * sample / CHURN_SAMPLES;
      heap[half] = Math.max(heap[half], liveBytes(server) / 1e6);
      disk[half] = Math.max(disk[half], sizeOf(server.data().toFile()) / 1e6);
    }
    bench.note(
        "%,d jobs; peaks of the first and second half: heap %.0f and %.0f MB, disk %.0f and %.0f MB"
            .formatted(jobs, heap[0], heap[1], disk[0], disk[1]));
    return bench.gauge(
        1.25,
        "x the first half",
        List.of(new Side<>("Dengon", () -> Math.max(heap[1] / heap[0], disk[1] / disk[0]))));
  }

  /** A histogram of the heap collects first, and ends with the total. */
  private static long liveBytes(DurableServer server) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram =
        new ProcessBuilder(jcmd, Long.toString(server.process().javaPid()), "GC.class_histogram")
            .start();
    String total = histogram.inputReader().readAllLines().getLast();
    return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1));
  }

  /** Unlike a walk, this is not upset by files that go meanwhile. */
  private static long sizeOf(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.length()
        : Stream.of(children).mapToLong(Endurance::sizeOf).sum();
  }
}
