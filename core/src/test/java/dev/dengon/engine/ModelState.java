package dev.dengon.engine;

import dev.dengon.ClaimOptions;
import dev.dengon.DeadLetter;
import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import dev.dengon.value.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What a space holds, as plain lists, with the changes that several verbs share. */
final class ModelState {
  static final class Row {
    long id;
    int priority;
    Tuple tuple;
    Session owner;
    Txn takenBy;
    Txn writtenBy;
    final Set<Txn> readers = new HashSet<>();
    ModelClock.Alarm expiry;
    ModelClock.Alarm delay;
    int attempts;
    DeadLetter dead;

    Txn locker() {
      return takenBy != null ? takenBy : writtenBy;
    }

    boolean isAvailable() {
      return locker() == null && dead == null && delay == null;
    }

    boolean isDelayed() {
      return locker() == null && delay != null;
    }
  }

  static final class Txn {
    long id;
    Session session;
    ClaimOptions options;
    Command.Acquire claim;
    Row firstInput;
    long deadline;
    ModelClock.Alarm lease;
  }

  static final class Call {
    int number;
    Session session;
    Txn txn;
    Command command;
    Receiver receiver;
    ModelClock.Alarm timeout;

    boolean waitsForRoom() {
      return command instanceof Command.WriteAll || command instanceof Command.WriteIfAbsent;
    }

    List<Input> inputs() {
      return Line.inputsOf(command);
    }
  }

  static final Reply FULL = new Reply.Failure(Reply.Failure.Kind.FULL, "");

  final ModelClock clock = new ModelClock();
  final long memory;

  /** Highest priority first, then oldest. */
  final List<Row> rows = new ArrayList<>();

  final List<Txn> transactions = new ArrayList<>();

  /** Longest-waiting first. */
  final List<Call> waiting = new ArrayList<>();

  /** The rows that have become available since blocked readers last looked. */
  final Set<Row> fresh = new HashSet<>();

  long nextId = 1;

  ModelState(long memory) {
    this.memory = memory;
  }

  List<Row> matches(Template template, Predicate<Row> wanted) {
    return rows.stream().filter(row -> template.matches(row.tuple) && wanted.test(row)).toList();
  }

  long bytes(Predicate<Row> counted) {
    return rows.stream().filter(counted).mapToLong(row -> Budget.weightOf(row.tuple)).sum();
  }

  /**
   * A step fits if it adds nothing, or if the space would be within bounds, or no larger, after the
   * commit.
   */
  boolean fits(long growth, Txn txn) {
    long freed = txn == null ? 0 : bytes(row -> txn.equals(row.takenBy));
    return growth <= 0
        || bytes(_ -> true) + growth - freed <= memory
        || (txn != null && bytes(row -> txn.equals(row.writtenBy)) + growth <= freed);
  }

  long write(List<Write> writes, Session session, Txn txn) {
    long firstId = nextId;
    for (Write write : writes) {
      Row row = new Row();
      row.id = nextId++;
      row.priority = write.options().priority();
      row.tuple = write.tuple();
      row.owner = write.options().ephemeral() ? session : null;
      row.writtenBy = txn;
      rows.add((int) rows.stream().filter(other -> other.priority >= row.priority).count(), row);
      if (write.options().ttl() != null) {
        expire(row, write.options().ttl().toMillis());
      }
      delay(row, write.options().delay().toMillis());
    }
    return firstId;
  }

  void expire(Row row, long millis) {
    clock.cancel(row.expiry);
    row.expiry = clock.at(clock.in(millis), () -> remove(row));
  }

  void delay(Row row, long millis) {
    clock.cancel(row.delay);
    row.delay = millis == 0 ? null : clock.at(clock.in(millis), () -> delay(row, 0));
    noteIfAvailable(row);
  }

  void noteIfAvailable(Row row) {
    if (row.isAvailable()) {
      fresh.add(row);
    }
  }

  void remove(Row row) {
    rows.remove(row);
    clock.cancel(row.expiry);
    clock.cancel(row.delay);
  }

  void take(Row row, Txn txn) {
    if (txn == null || row.writtenBy != null) {
      remove(row);
    } else {
      row.takenBy = txn;
    }
  }

  void answer(Call call, Reply reply) {
    waiting.remove(call);
    clock.cancel(call.timeout);
    call.receiver.receive(reply);
  }

  void fail(Predicate<Call> affected, Reply.Failure.Kind kind) {
    waiting.stream()
        .filter(affected)
        .toList()
        .forEach(call -> answer(call, new Reply.Failure(kind, "")));
  }

  Txn begin(Session session, ClaimOptions options) {
    Txn txn = new Txn();
    txn.id = nextId++;
    txn.session = session;
    txn.options = options;
    txn.deadline = clock.in(Durations.toMillis(options.deadline()));
    transactions.add(txn);
    keepAlive(txn);
    return txn;
  }

  void keepAlive(Txn txn) {
    long lease =
        txn.session.local && txn.options.autoRenew()
            ? Durations.FOREVER
            : txn.options.lease().toMillis();
    clock.cancel(txn.lease);
    txn.lease = clock.at(Math.min(clock.in(lease), txn.deadline), () -> abort(txn, "", 0));
  }

  void commit(Txn txn) {
    for (Row row : end(txn)) {
      if (row.takenBy != null) {
        remove(row);
      } else {
        row.writtenBy = null;
        noteIfAvailable(row);
      }
    }
  }

  void abort(Txn txn, String error, long delay) {
    for (Row row : end(txn)) {
      row.takenBy = null;
      if (row.writtenBy != null) {
        remove(row);
      } else if (error == null || !row.equals(txn.firstInput)) {
        noteIfAvailable(row);
      } else if (++row.attempts >= txn.options.attempts() && txn.options.attempts() > 0) {
        row.dead =
            new DeadLetter(
                row.id,
                row.tuple,
                row.attempts,
                error,
                Instant.ofEpochMilli(clock.now / 1_000_000));
      } else {
        delay(row, delay);
      }
    }
  }

  private List<Row> end(Txn txn) {
    transactions.remove(txn);
    clock.cancel(txn.lease);
    fail(call -> txn.equals(call.txn), Reply.Failure.Kind.LOST);
    rows.forEach(row -> row.readers.remove(txn));
    return matches(Template.all(), row -> txn.equals(row.locker()));
  }
}
