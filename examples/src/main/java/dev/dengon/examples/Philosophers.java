package dev.dengon.examples;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Five dining philosophers. A claim gets both forks in one step and holds neither while it waits,
 * so they cannot deadlock, though all reach for the left fork first.
 */
final class Philosophers {
  private static final int SEATS = 5;
  private static final int MEALS = 20;

  private Philosophers() {}

  static void run(Space space, Report report) throws InterruptedException {
    space.writeAll(IntStream.range(0, SEATS).mapToObj(fork -> Tuple.of("fork", fork, 0)).toList());

    Parallel.run(
        SEATS,
        seat -> {
          Template left = Template.of("fork", seat, Long.class);
          Template right = Template.of("fork", (seat + 1) % SEATS, Long.class);
          for (int meal = 0; meal < MEALS; meal++) {
            try (Claim forks = space.claim(left, right)) {
              Thread.sleep(1);
              for (Tuple fork : forks.tuples()) {
                forks.write(Tuple.of("fork", fork.getInt(1), fork.getInt(2) + 1));
              }
              forks.commit();
            }
          }
        });

    // Had two neighbours ever held one fork together, it would have lost a use or been doubled.
    List<Tuple> forks = space.readAll(Template.of("fork", Long.class, Long.class));
    report.say(SEATS + " philosophers ate " + MEALS + " meals each");
    report.check(
        "each fork is back, used " + 2 * MEALS + " times",
        forks.stream().map(fork -> fork.getInt(2)).toList(),
        Collections.nCopies(SEATS, 2 * MEALS));
  }
}
