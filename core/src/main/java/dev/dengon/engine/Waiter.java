package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
import dev.dengon.command.Fact;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/** A blocked call. As a timer it is its own timeout. */
public final class Waiter extends Timer {
  /** Where waiters stand. */
  interface Queue {
    void remove(Waiter waiter);

    /** Returns what a waiter is told when its time is up. */
    Reply timedOut(Waiter waiter);
  }

  final Session session;
  final @Nullable OpenTransaction transaction;
  final Command command;
  final SpaceState space;

  /** Lower for those who have waited longer. */
  final long rank;

  final long since;

  @Nullable Waiter olderInLine;
  @Nullable Waiter newerInLine;
  @Nullable Waiter olderInSession;
  private @Nullable Waiter newerInSession;

  private final Receiver receiver;
  private final long weight;
  private @Nullable Queue queue;

  /** Whether it comes from a snapshot, with its timeout running already. */
  private boolean resumed;

  /** Starts the wait, or throws if that is past a limit. Follow with {@link #standIn}. */
  Waiter(
      SpaceState space,
      Session session,
      @Nullable OpenTransaction transaction,
      Command command,
      Receiver receiver) {
    this(
        space,
        session,
        transaction,
        command,
        receiver,
        space.shared.newWaiterRank(),
        space.shared.timers.now());
  }

  /** Takes up a wait that began earlier. Follow with {@link #standIn}. */
  Waiter(SpaceState space, Session session, Fact.Waiting fact, Receiver receiver) {
    this(
        space,
        session,
        space.transactions.find(fact.transaction()),
        fact.command(),
        receiver,
        fact.rank(),
        fact.since());
    resumed = true;
    space.shared.timers.restore(this, fact.timeout());
  }

  private Waiter(
      SpaceState space,
      Session session,
      @Nullable OpenTransaction transaction,
      Command command,
      Receiver receiver,
      long rank,
      long since) {
    this.space = space;
    this.session = session;
    this.transaction = transaction;
    this.command = command;
    this.receiver = receiver;
    this.rank = rank;
    this.since = since;
    weight = Budget.weightOf(command, Line.inputsOf(command));
    space.shared.budget.addWaiter(weight);
  }

  Fact.Waiting capture(long client, long requestId) {
    return new Fact.Waiting(
        client,
        requestId,
        transaction == null ? Engine.NO_TRANSACTION : transaction.id,
        command,
        rank,
        since,
        alarm(),
        requireNonNull(queue).timedOut(this) instanceof Reply.Failure refusal
            ? refusal.message()
            : null,
        queue instanceof Line line && olderInLine == null ? Lines.capture(line) : null);
  }

  void standIn(Queue queue) {
    this.queue = queue;
    if (!resumed) {
      space.shared.timers.set(this, space.shared.timers.after(command.timeout()));
    }
    space.waiterCount++;
    olderInSession = session.newestWaiter;
    if (olderInSession != null) {
      olderInSession.newerInSession = this;
    }
    session.newestWaiter = this;
    if (transaction != null) {
      if (transaction.waiters.isEmpty()) {
        transaction.waiters = new LinkedHashSet<>();
        space.deadlocks.blocked.add(transaction);
      }
      transaction.waiters.add(this);
    }
  }

  boolean isWaiting() {
    return queue != null;
  }

  /** Ends the wait and delivers the reply. */
  void finish(Reply reply) {
    leave();
    receiver.receive(reply);
  }

  /** Ends the wait as its timeout would. */
  void giveUp() {
    finish(requireNonNull(queue).timedOut(this));
  }

  /** Ends the wait without a word. */
  void leave() {
    requireNonNull(queue).remove(this);
    queue = null;
    space.shared.timers.cancel(this);
    space.shared.budget.removeWaiter(weight);
    space.waiterCount--;
    if (olderInSession != null) {
      olderInSession.newerInSession = newerInSession;
    }
    if (newerInSession != null) {
      newerInSession.olderInSession = olderInSession;
    } else {
      session.newestWaiter = olderInSession;
    }
    olderInSession = null;
    newerInSession = null;
    if (transaction != null && transaction.waiters.remove(this) && transaction.waiters.isEmpty()) {
      space.deadlocks.blocked.remove(transaction);
    }
  }

  @Override
  void fire() {
    giveUp();
    space.settle();
  }
}
