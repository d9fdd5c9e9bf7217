package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.engine.ModelState.Call;
import dev.dengon.engine.ModelState.Row;
import dev.dengon.engine.ModelState.Txn;
import dev.dengon.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What each command does to the model, as the API's documentation has it. */
final class ModelVerbs {
  private final ModelState state;
  private final ModelLocks locks;
  private final Runnable serveWaiters;

  ModelVerbs(ModelState state, ModelLocks locks, Runnable serveWaiters) {
    this.state = state;
    this.locks = locks;
    this.serveWaiters = serveWaiters;
  }

  /** Returns the reply, or null if the call has to wait for a match. */
  Reply attempt(Call call) {
    Txn txn = call.txn;
    return switch (call.command) {
      case Command.WriteAll batch -> write(call, batch.writes());
      case Command.WriteIfAbsent write ->
          state
                  .matches(
                      write.template(),
                      row -> row.dead == null && (txn == null || !txn.equals(row.takenBy)))
                  .isEmpty()
              ? write(call, List.of(write.write()))
              : Reply.NONE;
      case Command.Replace replace -> replace(call, replace);
      case Command.Fetch fetch -> fetch(call, fetch);
      case Command.Count count ->
          new Reply.Numeric(
              state.matches(count.template(), row -> ModelLocks.isVisible(row, txn)).size());
      case Command.Clear clear ->
          forEach(
              clear.template(),
              row -> row.isDelayed() || (row.isAvailable() && row.readers.isEmpty()),
              state::remove);
      case Command.Renew renew ->
          forEach(
              Template.all(), row -> row.id == renew.id(), row -> state.expire(row, renew.ttl()));
      case Command.Cancel cancel ->
          forEach(Template.all(), row -> row.id == cancel.id() && isPending(row), state::remove);
      case Command.Reschedule move ->
          forEach(
              Template.all(),
              row -> row.id == move.id() && isPending(row) && row.dead == null,
              row -> state.delay(row, move.delay()));
      case Command.Begin begin -> new Reply.Numeric(state.begin(call.session, begin.options()).id);
      case Command.Acquire claim -> acquire(call, claim);
      case Command.Exchange exchange -> exchange(call, exchange);
      case Command.Commit commit -> commit(call, commit);
      case Command.Abort abort -> {
        state.abort(txn, abort.error(), abort.delay());
        yield Reply.NONE;
      }
      case Command.KeepAlive _ -> {
        state.keepAlive(txn);
        yield Reply.NONE;
      }
      case Command.ListDead list ->
          new Reply.DeadLetters(
              state.matches(list.template(), row -> row.dead != null).stream()
                  .map(row -> row.dead)
                  .toList());
      case Command.RetryDead retry ->
          forEach(retry.template(), row -> row.dead != null, this::revive);
      case Command.PurgeDead purge ->
          forEach(purge.template(), row -> row.dead != null, state::remove);
      case Command.Dump _ ->
          new Reply.Dumped(
              state.rows.stream()
                  .filter(row -> row.dead == null && row.writtenBy == null)
                  .sorted(Comparator.comparingLong(row -> row.id))
                  .map(this::asWrite)
                  .toList());
      case Command.Inspect _, Command.ListSpaces _ -> new Reply.Spaces(List.of(summary()));
      case Command.Drop _ -> throw new AssertionError("the model has one space, for good");
    };
  }

  static long weight(List<Write> writes) {
    return writes.stream().mapToLong(write -> Budget.weightOf(write.tuple())).sum();
  }

  private Reply write(Call call, List<Write> writes) {
    return state.fits(weight(writes), call.txn)
        ? new Reply.Numeric(state.write(writes, call.session, call.txn))
        : ModelState.FULL;
  }

  private Reply replace(Call call, Command.Replace replace) {
    List<Row> found = new ArrayList<>(locks.usable(call));
    found.addAll(state.matches(replace.template(), Row::isDelayed));
    found.addAll(state.matches(replace.template(), row -> ModelLocks.isOwnWrite(row, call.txn)));
    if (found.isEmpty() && !locks.lockedMatches(call).isEmpty()) {
      return null;
    }
    Tuple previous = found.isEmpty() ? null : found.getFirst().tuple;
    List<Write> writes = List.of(replace.write());
    if (!state.fits(
        weight(writes) - (previous == null ? 0 : Budget.weightOf(previous)), call.txn)) {
      return ModelState.FULL;
    } else if (previous != null) {
      state.take(found.getFirst(), call.txn);
    }
    return new Reply.Replaced(state.write(writes, call.session, call.txn), previous);
  }

  private Reply fetch(Call call, Command.Fetch fetch) {
    List<Row> found = locks.usable(call).stream().limit(fetch.limit()).toList();
    if (found.isEmpty()) {
      return fetch.ifExists() && locks.lockedMatches(call).isEmpty() ? Reply.NONE : null;
    }
    found.forEach(row -> use(row, fetch.takes(), call.txn));
    return new Reply.Tuples(tuples(found));
  }

  private void use(Row row, boolean takes, Txn txn) {
    if (takes) {
      state.take(row, txn);
    } else if (txn != null && row.writtenBy == null) {
      row.readers.add(txn);
    }
  }

  List<Row> join(Call call) {
    List<Input> inputs = call.inputs();
    return locks.join(inputs, (at, row) -> locks.mayUse(call, inputs.get(at), row));
  }

  private Reply.Claimed acquire(Call call, Command.Acquire claim) {
    List<Row> found = join(call);
    if (found == null) {
      return null;
    }
    Txn txn = state.begin(call.session, claim.options());
    txn.claim = claim;
    txn.firstInput = claim.inputs().getFirst().takes() ? found.getFirst() : null;
    for (int i = 0; i < found.size(); i++) {
      use(found.get(i), claim.inputs().get(i).takes(), txn);
    }
    return new Reply.Claimed(txn.id, found.getFirst().attempts + 1, tuples(found));
  }

  private Reply exchange(Call call, Command.Exchange exchange) {
    List<Row> found = join(call);
    if (found == null) {
      return null;
    }
    Map<String, Match.Equal> bound = ModelLocks.bindings(exchange.inputs(), found);
    List<Write> writes = new ArrayList<>();
    for (Output output : exchange.outputs()) {
      List<Object> fields = new ArrayList<>(output.fields());
      try {
        fields.replaceAll(
            field -> field instanceof Output.Variable variable ? valueOf(variable, bound) : field);
      } catch (ClassCastException | IllegalArgumentException cannotAdd) {
        return new Reply.Failure(Reply.Failure.Kind.BAD_REQUEST, "");
      }
      writes.add(new Write(Tuple.copyOf(fields), output.options()));
    }
    List<Row> taken =
        found.stream().filter(row -> exchange.inputs().get(found.indexOf(row)).takes()).toList();
    if (!state.fits(weight(writes) - state.bytes(taken::contains), null)) {
      return ModelState.FULL;
    }
    taken.forEach(state::remove);
    state.write(writes, call.session, null);
    return new Reply.Tuples(tuples(found));
  }

  private static Object valueOf(Output.Variable variable, Map<String, Match.Equal> bound) {
    Object value = bound.get(variable.name()).value();
    return variable.addend() == null
        ? value
        : Values.add((Number) Objects.requireNonNullElse(value, "null"), variable.addend());
  }

  private Reply commit(Call call, Command.Commit commit) {
    Txn txn = call.txn;
    if (!state.fits(weight(commit.writes()), txn)) {
      state.abort(txn, null, 0);
      return ModelState.FULL;
    }
    state.commit(txn);
    long firstId = state.write(commit.writes(), call.session, null);
    if (!commit.next()) {
      return new Reply.Committed(firstId, null);
    }
    serveWaiters.run();
    call.txn = null;
    call.command = txn.claim;
    return new Reply.Committed(firstId, txn.claim == null ? null : acquire(call, txn.claim));
  }

  private void revive(Row row) {
    row.dead = null;
    row.attempts = 0;
    state.noteIfAvailable(row);
  }

  private static boolean isPending(Row row) {
    return row.takenBy == null && row.readers.isEmpty();
  }

  private Reply forEach(Template template, Predicate<Row> wanted, Consumer<Row> action) {
    List<Row> found = state.matches(template, wanted);
    found.forEach(action);
    return new Reply.Numeric(found.size());
  }

  private static List<Tuple> tuples(List<Row> rows) {
    return rows.stream().map(row -> row.tuple).toList();
  }

  private Write asWrite(Row row) {
    return new Write(
        row.tuple,
        new WriteOptions(
            row.expiry == null ? null : left(row.expiry),
            row.delay == null ? Duration.ZERO : left(row.delay),
            row.priority,
            row.owner != null,
            Duration.ZERO));
  }

  private Duration left(ModelClock.Alarm alarm) {
    return Duration.ofMillis(Math.ceilDiv(alarm.time - state.clock.now, 1_000_000));
  }

  private Status.Summary summary() {
    return new Status.Summary(
        History.SPACE,
        count(Row::isAvailable),
        count(row -> row.locker() != null),
        count(Row::isDelayed),
        count(row -> row.dead != null),
        state.waiting.size(),
        state.transactions.size(),
        state.bytes(_ -> true));
  }

  private long count(Predicate<Row> wanted) {
    return state.rows.stream().filter(wanted).count();
  }
}
