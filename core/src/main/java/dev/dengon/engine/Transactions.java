package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import dev.dengon.Limits.Limit;
import dev.dengon.command.Command;
import dev.dengon.command.Fact;
import dev.dengon.command.Reply;
import dev.dengon.engine.Entry.State;
import dev.dengon.engine.index.IntTable;
import dev.dengon.value.Describe;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The open transactions of one space: their leases, their locks and how they end. */
final class Transactions {
  private static final int MAX_ERROR_CHARS = 2000;

  /** By the low half of the id, which {@link #begin} keeps distinct. */
  private final IntTable<OpenTransaction> open = new IntTable<>();

  private final Shared shared;
  private final SpaceState space;

  Transactions(Shared shared, SpaceState space) {
    this.shared = shared;
    this.space = space;
  }

  int count() {
    return open.size();
  }

  /** Returns a copy, oldest first. */
  List<OpenTransaction> all() {
    List<OpenTransaction> all = open.values();
    all.sort(Comparator.comparingLong(transaction -> transaction.id));
    return all;
  }

  @Nullable OpenTransaction find(long id) {
    OpenTransaction transaction = open.get((int) id);
    return transaction != null && transaction.id == id ? transaction : null;
  }

  /** Returns transactions that are open. */
  List<OpenTransaction> getAll(long[] ids) {
    return LongStream.of(ids).mapToObj(id -> requireNonNull(find(id))).toList();
  }

  OpenTransaction begin(Session session, ClaimOptions options, Command.@Nullable Acquire claim) {
    shared.budget.limits.check(Limit.TRANSACTIONS, shared.budget.transactions + 1);
    long id = shared.newId();
    while (open.get((int) id) != null) {
      id = shared.newId();
    }
    OpenTransaction transaction =
        new OpenTransaction(id, session, options, claim, shared.timers.now(), this);
    add(transaction);
    renew(transaction);
    return transaction;
  }

  /** Opens a transaction again, over entries that are here already. */
  void restore(Fact.Transaction fact, Session session) {
    Command.Acquire claim =
        fact.claim().isEmpty() ? null : new Command.Acquire(fact.claim(), fact.options(), 0);
    OpenTransaction transaction =
        new OpenTransaction(fact.id(), session, fact.options(), claim, fact.openedAt(), this);
    add(transaction);
    shared.timers.restore(transaction, fact.lease());
    transaction.attempt = fact.attempt();
    transaction.firstInput = fact.firstInput() == 0 ? null : space.entries.get(fact.firstInput());
    transaction.read = space.entries.getAll(fact.read());
    for (Entry entry : space.entries.getAll(fact.locked())) {
      entry.holder = transaction;
      transaction.hold(entry, space.entries.indexes);
    }
  }

  private void add(OpenTransaction transaction) {
    open.put((int) transaction.id, transaction);
    shared.budget.transactions++;
    transaction.session.openTransactions++;
  }

  void renew(OpenTransaction transaction) {
    long from = Math.max(shared.timers.now(), shared.outageEnd);
    ClaimOptions options = transaction.options;
    long lease =
        transaction.session.local && options.autoRenew()
            ? Durations.FOREVER
            : Durations.toMillis(options.lease());
    shared.timers.set(
        transaction, Math.min(Durations.after(from, lease), transaction.finalDeadline()));
  }

  /** Takes an entry that the caller may take, for good if there is no transaction. */
  void take(Entry entry, @Nullable OpenTransaction transaction) {
    if (transaction == null || entry.state == State.UNCOMMITTED) {
      space.entries.remove(entry);
    } else {
      space.entries.lock(entry, State.HELD, transaction);
      if (!transaction.waiters.isEmpty()) {
        // To the transaction's own "if exists" calls, what it has taken no longer exists.
        space.news.left(entry);
      }
    }
  }

  void readLock(Entry entry, @Nullable OpenTransaction transaction) {
    if (transaction == null || entry.state == State.UNCOMMITTED) {
      return;
    }
    Entry.Terms terms = entry.terms();
    if (terms.readers == null) {
      terms.readers = new LinkedHashSet<>();
    }
    if (terms.readers.add(transaction)) {
      if (transaction.read.isEmpty()) {
        transaction.read = new ArrayList<>(2);
      }
      transaction.read.add(entry);
    }
  }

  void commit(OpenTransaction transaction) {
    end(transaction, Reply.Failure.Kind.LOST, "was committed while this call waited");
    for (int i = 0; i < transaction.locked.size(); i++) {
      Entry entry = transaction.locked.get(i);
      if (entry.state == State.HELD) {
        space.entries.remove(entry);
      } else if (entry.state == State.UNCOMMITTED) {
        space.entries.release(entry);
      }
    }
  }

  /** Aborts. With an error, that counts as a failed attempt, after which the input is delayed. */
  void abort(OpenTransaction transaction, @Nullable String error, long delay) {
    end(transaction, Reply.Failure.Kind.LOST, "was aborted" + (error == null ? "" : ": " + error));
    undo(transaction, error, delay);
  }

  void abortForDeadlock(OpenTransaction transaction, String explanation) {
    end(transaction, Reply.Failure.Kind.DEADLOCK, "was aborted to end a deadlock: " + explanation);
    undo(transaction, null, 0);
  }

  void expire(OpenTransaction transaction) {
    boolean pastDeadline = shared.timers.now() >= transaction.finalDeadline();
    String error =
        (pastDeadline ? "the deadline passed" : "the lease ran out")
            + " while "
            + transaction.session.name
            + " held it";
    end(transaction, Reply.Failure.Kind.LOST, "was aborted: " + error);
    // Nobody could have committed during an outage, so that is no fault of the job.
    undo(transaction, shared.timers.now() <= shared.outageEnd ? null : error, 0);
    space.settle();
  }

  private void undo(OpenTransaction transaction, @Nullable String error, long delay) {
    for (Entry entry : transaction.locked) {
      if (entry.state == State.UNCOMMITTED) {
        space.entries.remove(entry);
      } else if (entry.state == State.HELD
          && error != null
          && entry.equals(transaction.firstInput)) {
        countFailure(entry, transaction.options.attempts(), error, delay);
      } else if (entry.state == State.HELD) {
        space.entries.release(entry);
      }
    }
  }

  private void countFailure(Entry entry, int maxAttempts, String error, long delay) {
    Entry.Terms terms = entry.terms();
    terms.failedAttempts++;
    if (maxAttempts > 0 && terms.failedAttempts >= maxAttempts) {
      terms.lastError = Describe.cut(error, MAX_ERROR_CHARS);
      terms.failedAt = shared.timers.now();
      space.entries.bury(entry);
    } else {
      space.entries.delayFor(entry, delay);
      space.entries.release(entry);
    }
  }

  private void end(OpenTransaction transaction, Reply.Failure.Kind kind, String fate) {
    open.remove((int) transaction.id);
    shared.budget.transactions--;
    transaction.session.openTransactions--;
    shared.timers.cancel(transaction);
    while (!transaction.waiters.isEmpty()) {
      transaction
          .waiters
          .iterator()
          .next()
          .finish(new Reply.Failure(kind, "transaction " + transaction.id + " " + fate));
    }
    for (int i = 0; i < transaction.read.size(); i++) {
      Entry entry = transaction.read.get(i);
      Set<OpenTransaction> readers = entry.readers();
      readers.remove(transaction);
      if (readers.isEmpty()) {
        entry.terms().readers = null;
      }
      // With one reader left, that one may now take it.
      if (readers.size() <= 1 && entry.isAvailable()) {
        space.news.unlocked(entry);
      }
    }
  }
}
