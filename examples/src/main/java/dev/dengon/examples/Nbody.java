package dev.dengon.examples;

import static dev.dengon.Space.computed;

import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** One simulation of gravity, divided among processes in three ways. */
final class Nbody {
  private static final int BODIES = 8;
  private static final int STEPS = 10;

  private Nbody() {}

  static void run(Space space, Report report) throws InterruptedException {
    Random random = new Random(1);
    List<Body> start = Stream.generate(() -> Body.random(random)).limit(BODIES).toList();
    List<Body> end = start;
    for (int step = 0; step < STEPS; step++) {
      List<Body> before = end;
      end = before.stream().map(body -> body.pulledBy(before)).toList();
    }

    report.say(BODIES + " bodies, " + STEPS + " steps, compared to the last bit");
    report.check("result parallelism gives the sequential result", byResult(space, start), end);
    report.check("specialist parallelism gives it too", bySpecialist(space, start), end);
    report.check("agenda parallelism gives it too", byAgenda(space, start), end);
  }

  /**
   * A process for each piece of the result, which is a table of bodies by step. All start at once,
   * and each waits for the row before its own.
   */
  private static List<Body> byResult(Space space, List<Body> start) throws InterruptedException {
    writeStart(space, "table", start);
    List<Future<Lease>> cells = new ArrayList<>();
    for (int i = 0; i < STEPS * BODIES; i++) {
      int step = i / BODIES;
      int body = i % BODIES;
      cells.add(
          space.eval("table", step + 1, body, computed(() -> move(space, "table", step, body))));
    }
    for (Future<Lease> cell : cells) {
      Parallel.join(cell);
    }
    return readRow(space, "table", STEPS);
  }

  /** A process for each body, which alone keeps its state and sends it to the others. */
  private static List<Body> bySpecialist(Space space, List<Body> start)
      throws InterruptedException {
    Body[] bodies = start.toArray(Body[]::new);
    Parallel.run(
        BODIES,
        me -> {
          for (int step = 0; step < STEPS; step++) {
            for (int to = 0; to < BODIES; to++) {
              space.write(Tuple.of("letter", me, to, bodies[me]));
            }
            List<Body> all = new ArrayList<>();
            for (int from = 0; from < BODIES; from++) {
              all.add(space.take(Template.of("letter", from, me, Map.class)).get(3, Body.class));
            }
            bodies[me] = bodies[me].pulledBy(all);
          }
        });
    return List.of(bodies);
  }

  /** A few workers, each able to move any body, go through an agenda of one step after another. */
  private static List<Body> byAgenda(Space space, List<Body> start) throws InterruptedException {
    writeStart(space, "sky", start);
    Workers.Handler mover =
        task -> {
          int step = task.tuple().getInt(1);
          int body = task.tuple().getInt(2);
          task.write(Tuple.of("sky", step + 1, body, move(space, "sky", step, body)));
        };
    Template tasks = Template.of("move", Long.class, Long.class);
    try (var _ = Workers.start(space, tasks, WorkerOptions.DEFAULT.withConcurrency(3), mover)) {
      List<Body> bodies = start;
      for (int step = 0; step < STEPS; step++) {
        for (int body = 0; body < BODIES; body++) {
          space.write(Tuple.of("move", step, body));
        }
        bodies = readRow(space, "sky", step + 1);
      }
      return bodies;
    }
  }

  private static void writeStart(Space space, String table, List<Body> start) {
    for (int body = 0; body < BODIES; body++) {
      space.write(Tuple.of(table, 0, body, start.get(body)));
    }
  }

  private static Body move(Space space, String table, int step, int body)
      throws InterruptedException {
    List<Body> row = readRow(space, table, step);
    return row.get(body).pulledBy(row);
  }

  private static List<Body> readRow(Space space, String table, int step)
      throws InterruptedException {
    List<Body> row = new ArrayList<>();
    for (int body = 0; body < BODIES; body++) {
      row.add(space.read(Template.of(table, step, body, Map.class)).get(3, Body.class));
    }
    return row;
  }
}
