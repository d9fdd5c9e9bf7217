package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.Barrier;
import java.util.Arrays;

/**
 * A reusable barrier. Heat spreads along a rod with a process for each cell. All must have read
 * their neighbours before any writes, and all must have written before any reads again.
 */
final class HeatedRod {
  private static final int CELLS = 8;
  private static final int STEPS = 25;

  private HeatedRod() {}

  static void run(Space space, Report report) throws InterruptedException {
    double[] rod = new double[CELLS];
    rod[0] = 100;
    for (int cell = 0; cell < CELLS; cell++) {
      space.write(Tuple.of("heat", cell, rod[cell]));
    }

    Parallel.run(
        CELLS,
        cell -> {
          Barrier barrier = Barrier.open(space, "step", CELLS);
          for (int step = 0; step < STEPS; step++) {
            double next = spread(read(space), cell);
            barrier.await();
            space.replace(Template.of("heat", cell, Double.class), Tuple.of("heat", cell, next));
            barrier.await();
          }
        });

    for (int step = 0; step < STEPS; step++) {
      double[] before = rod.clone();
      Arrays.setAll(rod, cell -> spread(before, cell));
    }
    double[] result = read(space);
    report.say(
        "degrees after "
            + STEPS
            + " steps: "
            + Arrays.stream(result).mapToObj(Math::round).toList());
    report.check("the same as the sequential result", result, rod);
  }

  private static double[] read(Space space) {
    double[] rod = new double[CELLS];
    for (Tuple heat : space.readAll(Template.of("heat", Long.class, Double.class))) {
      rod[heat.getInt(1)] = heat.getDouble(2);
    }
    return rod;
  }

  private static double spread(double[] rod, int cell) {
    return (rod[Math.max(cell - 1, 0)] + rod[cell] + rod[Math.min(cell + 1, CELLS - 1)]) / 3;
  }
}
