package dev.dengon.examples;

import static dev.dengon.Match.bind;

import dev.dengon.Claim;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A join. Orders and payments arrive in any order, and an order ships once a payment with its id
 * and its price is in. A failed attempt puts both back and leaves no shipment.
 */
final class Orders {
  private static final int ORDERS = 20;

  private Orders() {}

  static void run(Space space, Report report) throws InterruptedException {
    List<Tuple> arrivals = new ArrayList<>();
    List<Integer> paid = new ArrayList<>();
    for (int id = 1; id <= ORDERS; id++) {
      boolean inFull = id % 5 != 0;
      arrivals.add(Tuple.of("order", id, 30));
      arrivals.add(Tuple.of("payment", id, inFull ? 30 : 3));
      if (inFull) {
        paid.add(id);
      }
    }
    Collections.shuffle(arrivals, new Random(1));

    Template order = Template.of("order", bind("id"), bind("price"));
    Template payment = Template.of("payment", bind("id"), bind("price"));
    WorkerOptions options =
        WorkerOptions.DEFAULT
            .withConcurrency(3)
            .withBackoff(Duration.ofMillis(10), Duration.ofSeconds(1))
            .withListener((job, e) -> report.say(job.tuple() + " goes back: " + e.getMessage()));
    List<Integer> shipped = new ArrayList<>();
    try (var _ =
        Workers.start(
            space, List.of(Input.take(order), Input.take(payment)), options, Orders::ship)) {
      arrivals.forEach(space::write);
      while (shipped.size() < paid.size()) {
        shipped.add(space.take(Template.of("shipment", Long.class)).getInt(1));
      }
    }

    space.takeAll(Template.of("shipment", Long.class)).forEach(more -> shipped.add(more.getInt(1)));
    Collections.sort(shipped);
    report.check("each of the " + paid.size() + " paid orders shipped once", shipped, paid);
    long unpaid = (long) ORDERS - paid.size();
    report.check("the " + unpaid + " underpaid orders still wait", space.count(order), unpaid);
  }

  private static void ship(Claim job) throws IOException {
    int id = job.get("id", Integer.class);
    job.write(Tuple.of("shipment", id));
    if (id == 7 && job.attempt() == 1) {
      throw new IOException("the label printer jammed");
    }
  }
}
