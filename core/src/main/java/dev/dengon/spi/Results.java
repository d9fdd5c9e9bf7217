package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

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
import dev.dengon.value.Durations;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Builds the commands behind the verbs, and reads their replies. */
final class Results {
  private Results() {}

  static Command fetch(Template template, boolean takes, int limit, long timeout) {
    return new Command.Fetch(template, takes, limit, false, timeout);
  }

  static long millis(Duration timeout) {
    return Durations.toMillis(requireNonNull(timeout, "timeout"));
  }

  static Command writeIfAbsent(Template template, Tuple tuple, WriteOptions options) {
    return new Command.WriteIfAbsent(
        requireNonNull(template, "template"),
        new Write(tuple, options),
        millis(options.waitForRoom()));
  }

  static Command replace(Template template, Tuple tuple, WriteOptions options) {
    return new Command.Replace(requireNonNull(template, "template"), new Write(tuple, options));
  }

  static Command exchange(List<Input> inputs, List<Output> outputs, long timeout) {
    return new Command.Exchange(List.copyOf(inputs), List.copyOf(outputs), timeout);
  }

  static long number(Reply reply) {
    return ((Reply.Numeric) reply).value();
  }

  static List<Tuple> tuples(Reply reply) {
    return reply instanceof Reply.Tuples found ? found.tuples() : List.of();
  }

  static Optional<List<Tuple>> optionalTuples(Reply reply) {
    return reply instanceof Reply.Tuples found ? Optional.of(found.tuples()) : Optional.empty();
  }

  static Tuple tuple(Reply reply) {
    return ((Reply.Tuples) reply).tuples().getFirst();
  }

  static Optional<Tuple> optionalTuple(Reply reply) {
    return reply instanceof Reply.Tuples ? Optional.of(tuple(reply)) : Optional.empty();
  }

  static Optional<Lease> optionalLease(Backend backend, Reply reply) {
    return reply instanceof Reply.Numeric id
        ? Optional.of(new BackedLease(backend, id.value()))
        : Optional.empty();
  }

  static Replacement replacement(Backend backend, Reply reply) {
    Reply.Replaced replaced = (Reply.Replaced) reply;
    return new Replacement(
        Optional.ofNullable(replaced.previous()), new BackedLease(backend, replaced.id()));
  }

  /** Returns a batch's leases, made only when asked for, since most callers ask for none. */
  static List<Lease> leases(int count, java.util.function.IntFunction<Lease> leaseAt) {
    return new AbstractList<>() {
      @Override
      public Lease get(int index) {
        return leaseAt.apply(Objects.checkIndex(index, count));
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  static List<Lease> leases(Backend backend, Reply reply, int count) {
    long firstId = number(reply);
    return leases(count, index -> new BackedLease(backend, firstId + index));
  }
}
