package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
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

  /** Starts the wait, or throws if that is past a limit. Follow with {@link #standIn}. */
  Waiter(
      SpaceState space,
      Session session,
      @Nullable OpenTransaction transaction,
      Command command,
      Receiver receiver) {
    this.space = space;
    this.session = session;
    this.transaction = transaction;
    this.command = command;
    this.receiver = receiver;
    Shared shared = space.shared;
    weight = Budget.weightOf(command, Line.inputsOf(command));
    shared.budget.addWaiter(weight);
    rank = shared.newWaiterRank();
    since = shared.timers.now();
  }

  void standIn(Queue queue) {
    this.queue = queue;
    space.shared.timers.set(this, space.shared.timers.after(command.timeout()));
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
