package dev.dengon.benchmarks;

import static dev.dengon.Match.any;
import static dev.dengon.Match.between;
import static dev.dengon.benchmarks.harness.Target.timeAtMost;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Payload;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Templates that no one equal value narrows down, at a million tuples against 100,000. */
final class Ranges {
  private Ranges() {}

  static List<Workload> workloads() {
    return List.of(
        workload(
            "range-narrow",
            "read by a range of 10 values",
            size -> range(Probes.shuffled(size), 10)),
        workload(
            "range-wide",
            "read by a range of half the values",
            size -> range(Probes.shuffled(size), size / 2)),
        workload(
            "range-rising",
            "read by a wide range, written in rising order",
            size -> range(IntStream.range(0, size).toArray(), size / 2)),
        workload("grid", "read by row and column of a square grid", Ranges::grid));
  }

  private static Workload workload(String name, String summary, IntFunction<Contender> setUp) {
    return new Workload(
        "memory",
        name,
        summary + ", 1M tuples against 100k",
        bench -> {
          int large = bench.settings().size(1_000_000);
          return bench.compare(timeAtMost(3), Probes.atSizes(large, large / 10, "tuples", setUp));
        });
  }

  private static Contender range(int[] values, int width) {
    Space space = Space.open("mem:");
    for (int value : values) {
      space.write(Tuple.of("point", value, Payload.BYTES));
    }
    return Probes.random(
        values.length - width,
        low -> {
          int high = low + width - 1;
          long value = Payload.idOf(space.read(Template.of("point", between(low, high), any())));
          Check.that(low <= value && value <= high, "read a value outside the range");
        },
        Probes.holds(space, values.length, 0));
  }

  private static Contender grid(int size) {
    Space space = Space.open("mem:");
    int width = (int) Math.sqrt(size);
    for (int cell = 0; cell < size; cell++) {
      space.write(Tuple.of("cell", cell, Payload.BYTES, cell / width, cell % width));
    }
    return Probes.random(
        size,
        cell -> {
          Tuple found = space.read(Template.of("cell", any(), any(), cell / width, cell % width));
          Check.equal(cell, Payload.idOf(found), "cell read");
        },
        Probes.holds(space, size, 0));
  }
}
