package dev.dengon.benchmarks;

import static dev.dengon.Match.any;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The heap that a stored tuple takes. */
final class Footprint {
  /** Far more lookups than a space waits for before it builds an index. */
  private static final int LOOKUPS = 1000;

  private record Row(String name, int id, long serial) {}

  private Footprint() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload(
            "memory",
            "tuple-heap",
            "heap a tuple (\"A\", int, long), one index included",
            Footprint::run));
  }

  /** Returns the bytes of heap in use after a full collection. */
  static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static Verdict run(Bench bench) throws Exception {
    int size = bench.settings().size(1_000_000);
    return bench.gauge(
        200,
        "bytes",
        List.of(
            new Side<>("Dengon", () -> inSpace(size)),
            new Side<>("ConcurrentHashMap", () -> inMap(size))));
  }

  private static double inSpace(int size) throws InterruptedException {
    try (Space space = Space.open("mem:")) {
      long before = liveBytes();
      for (int id = 0; id < size; id++) {
        space.write(Tuple.of("A", id, Keyed.serial(id)));
      }
      for (int id = size - LOOKUPS; id < size; id++) {
        Check.equal(
            Keyed.serial(id), space.read(Template.of("A", id, any())).getLong(2), "serial read");
      }
      long used = liveBytes() - before;
      Probes.holds(space, size, 0).run();
      return (double) used / size;
    }
  }

  @SuppressWarnings("UnnecessaryAsync") // The concurrent map is what is measured.
  private static double inMap(int size) {
    Map<Integer, Row> map = new ConcurrentHashMap<>();
    long before = liveBytes();
    for (int id = 0; id < size; id++) {
      map.put(id, new Row("A", id, Keyed.serial(id)));
    }
    long used = liveBytes() - before;
    Check.equal(size, map.size(), "rows stored");
    return (double) used / size;
  }
}
