package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes that wait for room in the memory budget, longest-waiting first, across all spaces. */
final class RoomQueue implements Waiter.Queue {
  /** What a write needs, and what it is told if it never gets that. */
  private record Refusal(long bytes, Reply reply) {}

  private final Map<Waiter, Refusal> refusals = new LinkedHashMap<>();
  private final Budget budget;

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
    long bytes =
        waiter.command instanceof Command.WriteIfAbsent conditional
            ? budget.admit(conditional.write().tuple())
            : budget.admit(((Command.WriteAll) waiter.command).writes());
    refusals.put(waiter, new Refusal(bytes, refusal));
    waiter.standIn(this);
  }

  @Override
  public void remove(Waiter waiter) {
    refusals.remove(waiter);
  }

  @Override
  public Reply timedOut(Waiter waiter) {
    return requireNonNull(refusals.get(waiter)).reply;
  }

  void admitWhatFits() {
    while (!refusals.isEmpty()) {
      Map.Entry<Waiter, Refusal> first = refusals.entrySet().iterator().next();
      Waiter waiter = first.getKey();
      if (!budget.hasRoom(first.getValue().bytes, waiter.transaction)) {
        return;
      }
      waiter.space.serve(waiter, null);
      waiter.space.settle();
    }
  }
}
