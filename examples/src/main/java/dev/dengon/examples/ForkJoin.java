package dev.dengon.examples;

import static dev.dengon.Space.computed;

import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A parallel loop. {@code eval} forks each slice as a live tuple, and taking the results joins. */
final class ForkJoin {
  private static final int SLICES = 64;
  private static final int SLICE = 16_000;

  private ForkJoin() {}

  static void run(Space space, Report report) throws InterruptedException {
    SpeedUp.measure(
        "Collatz steps of the numbers up to " + SLICES * SLICE,
        () -> IntStream.range(0, SLICES).mapToLong(ForkJoin::collatzSteps).sum(),
        () -> forkAndJoin(space),
        report);
  }

  private static long forkAndJoin(Space space) throws InterruptedException {
    List<Future<Lease>> forks = new ArrayList<>();
    for (int i = 0; i < SLICES; i++) {
      int slice = i;
      forks.add(space.eval("steps", slice, computed(() -> collatzSteps(slice))));
    }
    long total = 0;
    for (int slice = 0; slice < SLICES; slice++) {
      // A fork that failed writes nothing, so hear from it before waiting for its tuple.
      Parallel.join(forks.get(slice));
      total += space.take(Template.of("steps", slice, Long.class)).getLong(2);
    }
    return total;
  }

  private static long collatzSteps(int slice) {
    long steps = 0;
    for (int i = 1; i <= SLICE; i++) {
      for (long n = (long) slice * SLICE + i; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
        steps++;
      }
    }
    return steps;
  }
}
