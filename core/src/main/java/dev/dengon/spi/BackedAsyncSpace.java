package dev.dengon.spi;

import static dev.dengon.value.Durations.FOREVER;
import static java.util.Objects.requireNonNull;

import dev.dengon.AsyncSpace;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Output;
import dev.dengon.Replacement;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The verbs as futures. */
record BackedAsyncSpace(Backend backend) implements AsyncSpace {
  @Override
  public CompletableFuture<Lease> write(Tuple tuple, WriteOptions options) {
    return start(
        Command.WriteAll.of(List.of(new Write(tuple, options))),
        reply -> new BackedLease(backend, Results.number(reply)));
  }

  @Override
  public CompletableFuture<List<Lease>> writeBatch(List<Write> writes) {
    List<Write> copy = List.copyOf(writes);
    return start(Command.WriteAll.of(copy), reply -> Results.leases(backend, reply, copy.size()));
  }

  @Override
  public CompletableFuture<Optional<Lease>> writeIfAbsent(
      Template template, Tuple tuple, WriteOptions options) {
    return start(
        Results.writeIfAbsent(template, tuple, options),
        reply -> Results.optionalLease(backend, reply));
  }

  @Override
  public CompletableFuture<Replacement> replace(
      Template template, Tuple tuple, WriteOptions options) {
    return start(
        Results.replace(template, tuple, options), reply -> Results.replacement(backend, reply));
  }

  @Override
  public CompletableFuture<Tuple> read(Template template) {
    return start(Results.fetch(template, false, 1, FOREVER), Results::tuple);
  }

  @Override
  public CompletableFuture<Optional<Tuple>> read(Template template, Duration timeout) {
    return start(
        Results.fetch(template, false, 1, Results.millis(timeout)), Results::optionalTuple);
  }

  @Override
  public CompletableFuture<List<Tuple>> readAll(Template template, int limit) {
    return start(Results.fetch(template, false, limit, 0), Results::tuples);
  }

  @Override
  public CompletableFuture<Tuple> take(Template template) {
    return start(Results.fetch(template, true, 1, FOREVER), Results::tuple);
  }

  @Override
  public CompletableFuture<Optional<Tuple>> take(Template template, Duration timeout) {
    return start(Results.fetch(template, true, 1, Results.millis(timeout)), Results::optionalTuple);
  }

  @Override
  public CompletableFuture<List<Tuple>> takeAll(Template template, int limit, Duration timeout) {
    return start(Results.fetch(template, true, limit, Results.millis(timeout)), Results::tuples);
  }

  @Override
  public CompletableFuture<Long> count(Template template) {
    return start(new Command.Count(requireNonNull(template, "template")), Results::number);
  }

  @Override
  public CompletableFuture<Optional<List<Tuple>>> exchange(
      List<Input> inputs, List<Output> outputs, Duration timeout) {
    return start(
        Results.exchange(inputs, outputs, Results.millis(timeout)), Results::optionalTuples);
  }

  private <T> CompletableFuture<T> start(Command command, Function<Reply, T> result) {
    return CallFuture.start(backend, command, result);
  }
}
