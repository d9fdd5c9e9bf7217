package dev.dengon.benchmarks;

import static dev.dengon.Match.any;
import static dev.dengon.Match.bind;
import static dev.dengon.benchmarks.harness.Target.timeAtMost;

import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Payload;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A payment that completes a waiting join with its order, in a crowded space against a sparse one.
 * Each operation also puts back the order and the join that it used up.
 *
 * <p>Waiting for another thread costs enough to hide any difference. So the joins wait as futures,
 * and each is looked at only long after its payment.
 */
final class Joins {
  private static final int FEW = 1000;
  private static final int MAX_UNCHECKED = 1024;
  private static final Duration LONGER_THAN_THE_RUN = Duration.ofDays(1);
  private static final List<Input> ANY_PAID_ORDER = paidOrder(bind("id"));

  private record Paid(int id, CompletableFuture<Optional<List<Tuple>>> join) {}

  private final Space space = Space.open("mem:");
  private final Queue<Paid> unchecked = new ArrayDeque<>();

  private Joins() {}

  static List<Workload> workloads() {
    return List.of(
        workload(
            "join-stored", 1_000_000, "unmatched orders", size -> new Joins().amongOrders(size)),
        workload(
            "join-waiting",
            100_000,
            "joins on distinct keys",
            size -> new Joins().amongKeyedJoins(size)),
        workload(
            "join-workers", 100_000, "equal joins", size -> new Joins().amongEqualJoins(size)));
  }

  private static Workload workload(
      String name, int many, String what, IntFunction<Contender> setUp) {
    return new Workload(
        "memory",
        name,
        String.format(Locale.ROOT, "complete a join among %,d %s against %,d", many, what, FEW),
        bench ->
            bench.compare(
                timeAtMost(3), Probes.atSizes(bench.settings().size(many), FEW, what, setUp)));
  }

  private Contender amongOrders(int orders) {
    IntStream.range(0, orders).forEach(this::order);
    return Probes.random(
        orders,
        id -> {
          pay(id, await(ANY_PAID_ORDER));
          order(id);
        },
        holds(orders, 0));
  }

  private Contender amongKeyedJoins(int joins) {
    List<CompletableFuture<Optional<List<Tuple>>>> waiting = new ArrayList<>();
    for (int id = 0; id < joins; id++) {
      waiting.add(await(paidOrder(id)));
    }
    return Probes.random(
        joins,
        id -> {
          order(id);
          pay(id, waiting.get(id));
          var _ = waiting.set(id, await(paidOrder(id)));
        },
        holds(0, joins));
  }

  private Contender amongEqualJoins(int joins) {
    Queue<CompletableFuture<Optional<List<Tuple>>>> longestWaitingFirst = new ArrayDeque<>();
    for (int i = 0; i < joins; i++) {
      longestWaitingFirst.add(await(ANY_PAID_ORDER));
    }
    return Probes.random(
        Integer.MAX_VALUE,
        id -> {
          order(id);
          pay(id, longestWaitingFirst.remove());
          longestWaitingFirst.add(await(ANY_PAID_ORDER));
        },
        holds(0, joins));
  }

  private static List<Input> paidOrder(Object id) {
    return List.of(
        Input.take(Template.of("order", id, any())), Input.take(Template.of("payment", id, any())));
  }

  private CompletableFuture<Optional<List<Tuple>>> await(List<Input> inputs) {
    return space.async().exchange(inputs, List.of(), LONGER_THAN_THE_RUN);
  }

  private void order(int id) {
    space.write(Tuple.of("order", id, Payload.BYTES));
  }

  private void pay(int id, CompletableFuture<Optional<List<Tuple>>> join) {
    space.write(Tuple.of("payment", id, Payload.BYTES));
    unchecked.add(new Paid(id, join));
    checkDownTo(MAX_UNCHECKED);
  }

  private void checkDownTo(int left) {
    while (unchecked.size() > left) {
      Paid paid = unchecked.remove();
      for (Tuple input : paid.join().join().orElseThrow()) {
        Check.equal(paid.id(), Payload.idOf(input), "id joined");
      }
    }
  }

  private Runnable holds(int orders, int joins) {
    return () -> {
      Probes.holds(space, orders, joins).run();
      checkDownTo(0);
    };
  }
}
