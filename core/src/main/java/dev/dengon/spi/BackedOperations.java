package dev.dengon.spi;

import static dev.dengon.value.Durations.FOREVER;
import static java.util.Objects.requireNonNull;

import dev.dengon.Lease;
import dev.dengon.Operations;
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
import org.jspecify.annotations.Nullable;

/** The shared verbs, each as a command. Subclasses say in which transaction, if any. */
public abstract class BackedOperations implements Operations {
  final Backend backend;

  BackedOperations(Backend backend) {
    this.backend = backend;
  }

  /** See {@link Caller#call}. */
  abstract Reply call(Command command) throws InterruptedException;

  /** See {@link Caller#finish}. */
  abstract Reply finish(Command command);

  @Override
  public Lease write(Tuple tuple, WriteOptions options) {
    return writeBatch(List.of(new Write(tuple, options))).getFirst();
  }

  @Override
  public Optional<Lease> writeIfAbsent(Template template, Tuple tuple, WriteOptions options) {
    return Results.optionalLease(backend, finish(Results.writeIfAbsent(template, tuple, options)));
  }

  @Override
  public Replacement replace(Template template, Tuple tuple, WriteOptions options)
      throws InterruptedException {
    return Results.replacement(backend, call(Results.replace(template, tuple, options)));
  }

  @Override
  public Tuple read(Template template) throws InterruptedException {
    return requireNonNull(await(template, false, FOREVER));
  }

  @Override
  public Optional<Tuple> read(Template template, Duration timeout) throws InterruptedException {
    return Optional.ofNullable(await(template, false, Results.millis(timeout)));
  }

  @Override
  public Optional<Tuple> tryRead(Template template) {
    return Optional.ofNullable(poll(template, false));
  }

  @Override
  public Optional<Tuple> readIfExists(Template template, Duration timeout)
      throws InterruptedException {
    return Results.optionalTuple(
        call(new Command.Fetch(template, false, 1, true, Results.millis(timeout))));
  }

  @Override
  public List<Tuple> readAll(Template template, int limit) {
    return Results.tuples(finish(Results.fetch(template, false, limit, 0)));
  }

  @Override
  public Tuple take(Template template) throws InterruptedException {
    return requireNonNull(await(template, true, FOREVER));
  }

  @Override
  public Optional<Tuple> take(Template template, Duration timeout) throws InterruptedException {
    return Optional.ofNullable(await(template, true, Results.millis(timeout)));
  }

  @Override
  public Optional<Tuple> tryTake(Template template) {
    return Optional.ofNullable(poll(template, true));
  }

  @Override
  public Optional<Tuple> takeIfExists(Template template, Duration timeout)
      throws InterruptedException {
    return Results.optionalTuple(
        call(new Command.Fetch(template, true, 1, true, Results.millis(timeout))));
  }

  @Override
  public List<Tuple> takeAll(Template template, int limit) {
    return Results.tuples(finish(Results.fetch(template, true, limit, 0)));
  }

  @Override
  public List<Tuple> takeAll(Template template, int limit, Duration timeout)
      throws InterruptedException {
    return Results.tuples(call(Results.fetch(template, true, limit, Results.millis(timeout))));
  }

  @Override
  public long count(Template template) {
    return Results.number(finish(new Command.Count(requireNonNull(template, "template"))));
  }

  /** Reads or takes one tuple, waiting up to {@code timeout} milliseconds. */
  protected @Nullable Tuple await(Template template, boolean takes, long timeout)
      throws InterruptedException {
    Reply reply = call(Results.fetch(template, takes, 1, timeout));
    return reply instanceof Reply.Tuples ? Results.tuple(reply) : null;
  }

  /** Reads or takes one tuple without waiting. */
  protected @Nullable Tuple poll(Template template, boolean takes) {
    Reply reply = finish(Results.fetch(template, takes, 1, 0));
    return reply instanceof Reply.Tuples ? Results.tuple(reply) : null;
  }
}
