package dev.dengon.partition;

import dev.dengon.Input;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * One read, take, claim or exchange whose match could be in any of several partitions.
 *
 * <p>It tries them one at a time without waiting, and then watches them all with calls that only
 * read, trying again wherever one sees a match. No two calls that could take are ever out together,
 * so it takes once, and a watch can be abandoned at any moment.
 */
final class Search {
  /** A tuple that a transaction has read can be seen and not taken, so its watch ends at once. */
  private static final long FIRST_PAUSE_MILLIS = 2;

  private static final long MAX_PAUSE_MILLIS = 100;

  private record Sighting(int partition, Reply reply) {}

  private final Partitions partitions;
  private final Clock clock;
  private final Command command;
  private final long deadline;
  private final Consumer<Reply.Failure> inDoubt;

  private final BlockingQueue<Sighting> sightings = new LinkedBlockingQueue<>();
  private final Map<Integer, Reply> seenInVain = new HashMap<>();
  private long pauseMillis = FIRST_PAUSE_MILLIS;

  /** How to end each partition's watch. Guarded by this, as is {@code over}. */
  private final Map<Integer, Runnable> watches = new HashMap<>();

  private boolean over;

  private Search(Partitions partitions, Command command, Consumer<Reply.Failure> inDoubt) {
    this.partitions = partitions;
    this.inDoubt = inDoubt;
    this.clock = partitions.backends().getFirst().clock();
    this.command = command;
    this.deadline = Durations.after(clock.now(), command.timeout());
  }

  /** An interrupt ends the wait as its timeout would, and stays set. */
  static Reply run(Partitions partitions, long candidates, Command command) {
    return run(partitions, candidates, command, _ -> {});
  }

  /** {@code inDoubt} hears of a take whose outcome is unknown, if others' tuples are returned. */
  static Reply run(
      Partitions partitions, long candidates, Command command, Consumer<Reply.Failure> inDoubt) {
    // A rota would not do: callers that share one could fall in step, and starve a partition.
    List<Integer> order =
        new ArrayList<>(Arrays.stream(Partitions.members(candidates)).boxed().toList());
    Collections.shuffle(order, java.util.concurrent.ThreadLocalRandom.current());
    Search search = new Search(partitions, command, inDoubt);
    Reply found =
        command instanceof Command.Fetch fetch ? search.collect(order, fetch) : search.first(order);
    return found instanceof Reply.None && command.timeout() > 0 ? search.await(order) : found;
  }

  private Reply first(List<Integer> order) {
    for (int partition : order) {
      Reply reply = attempt(partition);
      if (!(reply instanceof Reply.None)) {
        return reply;
      }
    }
    return Reply.NONE;
  }

  private Reply collect(List<Integer> order, Command.Fetch fetch) {
    List<Tuple> found = new ArrayList<>();
    for (int i = 0; i < order.size() && found.size() < fetch.limit(); i++) {
      Command rest =
          new Command.Fetch(
              fetch.template(), fetch.takes(), fetch.limit() - found.size(), false, 0);
      Reply reply = partitions.ask(order.get(i), 0, rest);
      if (reply instanceof Reply.Tuples some) {
        found.addAll(some.tuples());
      } else if (reply instanceof Reply.Failure failure) {
        if (found.isEmpty()) {
          return failure;
        } else if (failure.kind() == Reply.Failure.Kind.OUTCOME_UNKNOWN) {
          inDoubt.accept(failure);
        }
        // Failing now would lose what has been taken.
        break;
      }
    }
    return found.isEmpty() ? Reply.NONE : new Reply.Tuples(List.copyOf(found));
  }

  private Reply attempt(int partition) {
    return partitions.ask(partition, 0, command.withTimeout(0));
  }

  private Reply await(List<Integer> order) {
    try {
      order.forEach(this::watch);
      for (int watching = order.size(); watching > 0; ) {
        Sighting sighting = sightings.take();
        Reply reply = sighting.reply();
        if (reply instanceof Reply.None) {
          watching--;
          continue;
        } else if (!isCueToTry(reply)) {
          return reply;
        }
        reply = attempt(sighting.partition());
        if (!(reply instanceof Reply.None) || clock.now() >= deadline) {
          return reply;
        }
        watchAgain(sighting);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      endWatches();
    }
    return Reply.NONE;
  }

  /** A watch changes nothing, so it does not matter if its own outcome is unknown. */
  private boolean isCueToTry(Reply reply) {
    return reply instanceof Reply.Failure failure
        ? failure.kind() == Reply.Failure.Kind.OUTCOME_UNKNOWN
        : !command.onlyLooks();
  }

  private void watchAgain(Sighting sighting) {
    int partition = sighting.partition();
    if (sighting.reply().equals(seenInVain.put(partition, sighting.reply()))) {
      clock.at(
          Math.min(deadline, Durations.after(clock.now(), pauseMillis)), () -> watch(partition));
      pauseMillis = Math.min(2 * pauseMillis, MAX_PAUSE_MILLIS);
    } else {
      watch(partition);
    }
  }

  private synchronized void watch(int partition) {
    if (!over) {
      watches.put(
          partition,
          partitions.start(
              partition, 0, probe(), reply -> sightings.add(new Sighting(partition, reply))));
    }
  }

  private synchronized void endWatches() {
    over = true;
    watches.values().forEach(Runnable::run);
  }

  /** Returns a command that waits for what this one needs, and only reads it. */
  private Command probe() {
    long timeout =
        deadline == Durations.FOREVER
            ? Durations.FOREVER
            : Math.max(0, Math.ceilDiv(deadline - clock.now(), 1_000_000));
    return switch (command) {
      case Command.Fetch fetch ->
          new Command.Fetch(fetch.template(), false, 1, fetch.ifExists(), timeout);
      case Command.Acquire claim -> probe(claim.inputs(), timeout);
      case Command.Exchange exchange -> probe(exchange.inputs(), timeout);
      default -> throw new AssertionError(command);
    };
  }

  private static Command probe(List<Input> inputs, long timeout) {
    return inputs.size() == 1
        ? new Command.Fetch(inputs.getFirst().template(), false, 1, false, timeout)
        : new Command.Exchange(
            inputs.stream().map(input -> Input.read(input.template())).toList(),
            List.of(),
            timeout);
  }
}
