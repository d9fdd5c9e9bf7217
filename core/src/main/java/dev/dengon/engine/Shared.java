package dev.dengon.engine;

import dev.dengon.Limits;
import dev.dengon.command.Fact;

/** What all the spaces of one engine have in common. */
final class Shared {
  final Timers timers;
  final Budget budget;

  /** When the latest outage ended. It lies ahead only while time is moved over that outage. */
  long outageEnd = Long.MIN_VALUE;

  private long nextId;
  private long nextWaiter;

  Shared(Limits limits, long now) {
    timers = new Timers(now);
    budget = new Budget(limits);
    // Starting from the time keeps ids and fences rising when a server in memory is restarted.
    nextId = now / 1000 + 1;
  }

  /** Returns the next id for a tuple, transaction or client. */
  long newId() {
    return nextId++;
  }

  long peekId() {
    return nextId;
  }

  long newWaiterRank() {
    return nextWaiter++;
  }

  Fact.Basics capture() {
    return new Fact.Basics(
        timers.now(),
        nextId,
        nextWaiter,
        timers.setOrder,
        budget.limits,
        budget.room,
        budget.roomReason);
  }

  void restore(Fact.Basics basics) {
    nextId = basics.nextId();
    nextWaiter = basics.nextRank();
    timers.setOrder = basics.nextOrder();
    budget.setRoom(basics.room(), basics.roomReason());
  }
}
