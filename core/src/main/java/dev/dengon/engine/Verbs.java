package dev.dengon.engine;

import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.engine.Entry.State;
import dev.dengon.engine.index.Cursor;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the commands that read, write and take single tuples. A method that returns null
 * found that its command cannot go on yet, and has changed nothing; so has one that throws.
 */
final class Verbs {
  private final SpaceState space;
  private final Entries entries;
  private final Transactions transactions;
  private final Budget budget;

  Verbs(SpaceState space) {
    this.space = space;
    this.entries = space.entries;
    this.transactions = space.transactions;
    this.budget = space.shared.budget;
  }

  Reply writeAll(List<Write> writes, Session session, @Nullable OpenTransaction transaction) {
    budget.checkRoom(budget.admit(writes), transaction);
    return new Reply.Numeric(addAll(writes, session, transaction));
  }

  /** Adds writes that were admitted, and returns the first id. */
  long addAll(List<Write> writes, Session session, @Nullable OpenTransaction transaction) {
    long firstId = space.shared.peekId();
    for (int i = 0; i < writes.size(); i++) {
      entries.add(writes.get(i), session, transaction);
    }
    return firstId;
  }

  Reply writeIfAbsent(
      Command.WriteIfAbsent command, Session session, @Nullable OpenTransaction transaction) {
    Template template = command.template();
    budget.admit(template);
    budget.admit(command.write().tuple());
    // What the caller's own transaction took is gone as far as it is concerned.
    boolean present =
        entries.available.first(template) != null
            || entries.delayed.first(template) != null
            || entries
                    .locked
                    .matching(template)
                    .filter(
                        entry -> entry.state == State.UNCOMMITTED || !entry.isHeldBy(transaction))
                    .next()
                != null;
    return present ? Reply.NONE : writeAll(List.of(command.write()), session, transaction);
  }

  @Nullable Reply replace(
      Command.Replace command, Session session, @Nullable OpenTransaction transaction) {
    Template template = command.template();
    budget.admit(template);
    long weight = budget.admit(command.write().tuple());
    Entry old = firstUsable(template, true, transaction, Locks.NEWCOMER);
    old = old != null ? old : entries.delayed.first(template);
    old =
        old != null || transaction == null
            ? old
            : space.locks.ownWrites(template, transaction).next();
    if (old == null && space.locks.anyLocked(template, transaction)) {
      return null;
    }
    budget.checkRoom(weight - (old == null ? 0 : Budget.weightOf(old.tuple)), transaction);
    if (old != null) {
      transactions.take(old, transaction);
    }
    return new Reply.Replaced(
        entries.add(command.write(), session, transaction).id, old == null ? null : old.tuple);
  }

  @Nullable Reply fetch(Command.Fetch command, @Nullable OpenTransaction transaction, long rank) {
    Template template = command.template();
    budget.admit(template);
    List<Entry> found;
    if (command.limit() == 1) {
      Entry entry = firstUsable(template, command.takes(), transaction, rank);
      found = entry == null ? List.of() : List.of(entry);
    } else {
      found =
          space.locks.usable(template, command.takes(), transaction, rank).take(command.limit());
    }
    if (found.isEmpty()) {
      return command.ifExists() && !space.locks.anyLocked(template, transaction)
          ? Reply.NONE
          : null;
    }
    Tuple[] tuples = new Tuple[found.size()];
    for (int i = 0; i < tuples.length; i++) {
      Entry entry = found.get(i);
      tuples[i] = entry.tuple;
      if (command.takes()) {
        transactions.take(entry, transaction);
      } else {
        transactions.readLock(entry, transaction);
      }
    }
    return new Reply.Tuples(List.of(tuples));
  }

  @Nullable Entry firstUsable(
      Template template, boolean takes, @Nullable OpenTransaction transaction, long rank) {
    if (transaction == null) {
      Entry first = entries.available.first(template);
      if (first == null || !takes || first.isTakableBy(null)) {
        return first;
      }
    }
    return space.locks.usable(template, takes, transaction, rank).next();
  }

  Reply count(Template template, @Nullable OpenTransaction transaction) {
    budget.admit(template);
    if (transaction == null && template.equals(Template.all())) {
      return new Reply.Numeric(entries.available.size());
    }
    long count = 0;
    for (Cursor<Entry> matches = space.locks.visible(template, transaction);
        matches.next() != null; ) {
      count++;
    }
    return new Reply.Numeric(count);
  }

  Reply clear(Template template) {
    budget.admit(template);
    List<Entry> doomed = space.locks.usable(template, true, null, Locks.NEWCOMER).toList();
    doomed.addAll(entries.delayed.matching(template).toList());
    doomed.forEach(entries::remove);
    return new Reply.Numeric(doomed.size());
  }

  Reply renew(Command.Renew command) {
    return change(command.id(), _ -> true, entry -> entries.expireAfter(entry, command.ttl()));
  }

  Reply cancel(Command.Cancel command) {
    return change(command.id(), Verbs::isPending, entries::remove);
  }

  Reply reschedule(Command.Reschedule command) {
    return change(
        command.id(),
        entry -> isPending(entry) && entry.state != State.DEAD,
        entry -> {
          entries.delayFor(entry, command.delay());
          if (entry.state != State.UNCOMMITTED) {
            entries.release(entry);
          }
          space.news.shownToWriter(entry);
        });
  }

  private static boolean isPending(Entry entry) {
    return entry.state != State.HELD && entry.isTakableBy(null);
  }

  private Reply change(long id, Predicate<Entry> allowed, Consumer<Entry> change) {
    Entry entry = entries.find(id);
    if (entry == null || !allowed.test(entry)) {
      return new Reply.Numeric(0);
    }
    change.accept(entry);
    return new Reply.Numeric(1);
  }
}
