package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.SpaceFullException;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes that wait for room in the memory budget, longest-waiting first, across all spaces. */
final class RoomQueue implements Waiter.Queue {
  private final Map<Waiter, Reply> refusals = new LinkedHashMap<>();
  private final Budget budget;

  /** The bytes in use when the first writer last failed; it can only succeed below that. */
  private long bytesAtRefusal;

  RoomQueue(Budget budget) {
    this.budget = budget;
  }

  static boolean canHold(Command command) {
    return command instanceof Command.WriteAll || command instanceof Command.WriteIfAbsent;
  }

  Collection<Waiter> waiters() {
    return refusals.keySet();
  }

  void add(Waiter waiter, Reply refusal) {
    bytesAtRefusal = Math.max(bytesAtRefusal, budget.storedBytes);
    refusals.put(waiter, refusal);
    waiter.standIn(this);
  }

  @Override
  public void remove(Waiter waiter) {
    refusals.remove(waiter);
    bytesAtRefusal = Long.MAX_VALUE;
  }

  @Override
  public Reply timedOut(Waiter waiter) {
    return requireNonNull(refusals.get(waiter));
  }

  void admitWhatFits() {
    while (!refusals.isEmpty() && budget.storedBytes < bytesAtRefusal) {
      Waiter waiter = refusals.keySet().iterator().next();
      try {
        waiter.finish(
            requireNonNull(
                waiter.space.attempt(
                    waiter.command, waiter.session, waiter.transaction, waiter.rank, null)));
        if (waiter.transaction != null) {
          waiter.space.serveWaitersOf(waiter.transaction);
        }
        waiter.space.settle();
      } catch (SpaceFullException stillFull) {
        bytesAtRefusal = budget.storedBytes;
      }
    }
  }
}
