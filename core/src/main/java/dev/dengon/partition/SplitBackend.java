package dev.dengon.partition;

import static java.util.Objects.requireNonNull;

import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.PartitionName;
import dev.dengon.command.Partitioning;
import dev.dengon.command.Reply;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A split space, over a backend for each partition. A call of several steps runs on its caller's
 * thread, or on a virtual one if nobody waits for it.
 */
public final class SplitBackend implements Backend {
  private final Partitions partitions;
  private final Router router;
  private final Gathering gathering;
  private final SplitTransactions transactions;

  /** A failure that a takeAll could not throw, since it had tuples to return. */
  private final AtomicReference<Reply.@Nullable Failure> untold = new AtomicReference<>();

  private SplitBackend(Partitions partitions, Router router, int groups) {
    this.partitions = partitions;
    this.router = router;
    this.gathering = new Gathering(partitions, router.space(), groups);
    this.transactions = new SplitTransactions(partitions, router);
  }

  /** Opens every partition, by giving its name to {@code connect}. */
  public static Backend open(
      String space, Partitioning partitioning, int groups, Function<String, Backend> connect) {
    List<Backend> backends = new ArrayList<>();
    try {
      for (int i = 0; i < partitioning.count(); i++) {
        backends.add(connect.apply(new PartitionName(space, i, partitioning).toString()));
      }
    } catch (RuntimeException e) {
      backends.forEach(Backend::close);
      throw e;
    }
    return new SplitBackend(
        new Partitions(List.copyOf(backends)), new Router(space, partitioning), groups);
  }

  @Override
  public boolean submitAndWait(Call call) {
    call.set(run(call));
    return true;
  }

  @Override
  public void submit(Call call) {
    long transaction = transactions.actualId(call.transaction);
    long only;
    try {
      only =
          transaction != SplitTransactions.UNUSED && call.command instanceof Command.KeepAlive
              ? 1L << Ids.partitionOf(transaction)
              : call.transaction == 0 ? router.partitionsOf(call.command) : 0;
    } catch (IllegalArgumentException refusal) {
      call.handle = (Runnable) () -> {};
      call.receive(Reply.Failure.of(refusal));
      return;
    }
    if (Long.bitCount(only) == 1) {
      // With no thread between, a caller's calls reach each partition in the order it made them.
      call.handle =
          partitions.start(
              Long.numberOfTrailingZeros(only),
              transaction,
              call.command,
              transaction == 0 ? call : reply -> renewed(call, reply));
    } else {
      Thread runner = Thread.startVirtualThread(() -> call.receive(run(call)));
      call.handle = (Runnable) runner::interrupt;
    }
  }

  /** A holder that hears of the loss from a renewal sends no abort. */
  private void renewed(Call call, Reply reply) {
    transactions.forgetIfEnded(call.transaction, call.command, reply);
    call.receive(reply);
  }

  @Override
  public void withdraw(Call call) {
    ((Runnable) requireNonNull(call.handle)).run();
  }

  private Reply run(Call call) {
    try {
      return call.transaction == 0
          ? run(call.command)
          : transactions.run(call.transaction, call.command);
    } catch (IllegalArgumentException refusal) {
      return Reply.Failure.of(refusal);
    }
  }

  private Reply run(Command command) {
    long candidates = router.partitionsOf(command);
    if (Long.bitCount(candidates) == 1) {
      return partitions.ask(Long.numberOfTrailingZeros(candidates), 0, command);
    }
    return switch (command) {
      case Command.Begin begin -> transactions.begin(begin);
      // The id belongs to no partition.
      case Command.Renew _, Command.Cancel _, Command.Reschedule _ -> new Reply.Numeric(0);
      // It is empty, and any partition can say what comes of that.
      case Command _ when candidates == 0 -> partitions.ask(0, 0, command);
      case Command.Acquire claim -> transactions.claim(candidates, claim);
      case Command.Exchange _ -> Search.run(partitions, candidates, command);
      case Command.Fetch fetch when fetch.takes() && fetch.limit() > 1 ->
          takeAll(candidates, fetch);
      case Command.Fetch fetch when fetch.limit() == 1 ->
          Search.run(partitions, candidates, command);
      default -> gathering.run(candidates, command);
    };
  }

  private Reply takeAll(long candidates, Command.Fetch fetch) {
    Reply.Failure earlier = untold.getAndSet(null);
    return earlier == null
        ? Search.run(partitions, candidates, fetch, untold::set)
        : new Reply.Failure(
            earlier.kind(),
            "this takeAll took nothing, but an earlier one may have taken more than it returned: "
                + earlier.message());
  }

  @Override
  public int partitionOf(Tuple tuple) {
    return router.partitioning().partitionOf(tuple);
  }

  @Override
  public long fenceOf(long transaction) {
    long actual = transactions.actualId(transaction);
    if (actual == SplitTransactions.UNUSED) {
      throw new IllegalStateException(
          "in a split space, a transaction has a fence only from its first read or take, which"
              + " chooses its partition, until it ends");
    }
    return actual;
  }

  @Override
  public boolean needsRenewals() {
    return partitions.backends().getFirst().needsRenewals();
  }

  @Override
  public Clock clock() {
    return partitions.backends().getFirst().clock();
  }

  @Override
  public void close() {
    partitions.backends().forEach(Backend::close);
  }
}
