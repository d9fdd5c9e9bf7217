package dev.dengon.spi;

import static dev.dengon.value.Durations.FOREVER;
import static java.util.Objects.requireNonNull;

import dev.dengon.Admin;
import dev.dengon.AsyncSpace;
import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link Space} of every kind: all that differs between kinds is the {@link Backend}. */
public class BackedSpace extends BackedOperations implements Space {
  private final Catalog catalog;

  public BackedSpace(Backend backend) {
    this(backend, Catalog.of(backend));
  }

  public BackedSpace(Backend backend, Catalog catalog) {
    super(backend);
    this.catalog = catalog;
  }

  @Override
  final Reply call(Command command) throws InterruptedException {
    return Caller.call(backend, 0, command);
  }

  @Override
  final Reply finish(Command command) {
    return Caller.finish(backend, 0, command);
  }

  @Override
  public List<Lease> writeBatch(List<Write> writes) {
    List<Write> copy = List.copyOf(writes);
    return Results.leases(backend, finish(Command.WriteAll.of(copy)), copy.size());
  }

  @Override
  public Transaction begin(ClaimOptions options) {
    OpeningCall call =
        new OpeningCall(backend, 0, new Command.Begin(requireNonNull(options, "options")), options);
    long id = Results.number(Caller.finish(backend, call));
    return new BackedTransaction(backend, id, options, call.keeper());
  }

  @Override
  public Claim claim(List<Input> inputs, ClaimOptions options) throws InterruptedException {
    return requireNonNull(acquire(inputs, options, FOREVER));
  }

  @Override
  public Optional<Claim> claim(List<Input> inputs, ClaimOptions options, Duration timeout)
      throws InterruptedException {
    return Optional.ofNullable(acquire(inputs, options, Results.millis(timeout)));
  }

  private @Nullable Claim acquire(List<Input> inputs, ClaimOptions options, long timeout)
      throws InterruptedException {
    Command.Acquire command =
        new Command.Acquire(List.copyOf(inputs), requireNonNull(options, "options"), timeout);
    OpeningCall call = new OpeningCall(backend, 0, command, options);
    return Caller.call(backend, call) instanceof Reply.Claimed claimed
        ? new BackedClaim(backend, command, claimed, call.keeper())
        : null;
  }

  @Override
  public List<Tuple> exchange(List<Input> inputs, List<Output> outputs)
      throws InterruptedException {
    return Results.tuples(call(Results.exchange(inputs, outputs, FOREVER)));
  }

  @Override
  public Optional<List<Tuple>> exchange(List<Input> inputs, List<Output> outputs, Duration timeout)
      throws InterruptedException {
    return Results.optionalTuples(call(Results.exchange(inputs, outputs, Results.millis(timeout))));
  }

  @Override
  public long clear(Template template) {
    return Results.number(finish(new Command.Clear(requireNonNull(template, "template"))));
  }

  @Override
  public int partitionOf(Tuple tuple) {
    return backend.partitionOf(requireNonNull(tuple, "tuple"));
  }

  @Override
  public Lease lease(long id) {
    return new BackedLease(backend, id);
  }

  @Override
  public AsyncSpace async() {
    return new BackedAsyncSpace(backend);
  }

  @Override
  public Admin admin() {
    return new BackedAdmin(backend, catalog);
  }

  @Override
  public void close() {
    backend.close();
  }
}
