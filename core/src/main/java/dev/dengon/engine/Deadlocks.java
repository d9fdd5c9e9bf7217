package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.engine.index.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds transactions that wait on each other's locks, and aborts the youngest.
 *
 * <p>A call is stuck if it has locked matches and each is locked by a stuck transaction. One that
 * has no match at all waits for a write, and one with a match held by a running transaction may yet
 * get it; neither is stuck. The search runs on a timer, so that its cost is not paid by every call.
 */
final class Deadlocks extends Timer {
  private static final long CHECK_AFTER_MILLIS = 50;

  /** The transactions that have a blocked call. */
  final Set<OpenTransaction> blocked = new LinkedHashSet<>();

  private final SpaceState space;

  Deadlocks(SpaceState space) {
    this.space = space;
  }

  /** Called after every change to the space. */
  void checkSoon() {
    if (blocked.size() >= 2 && !isSet()) {
      space.shared.timers.set(this, space.shared.timers.after(CHECK_AFTER_MILLIS));
    }
  }

  @Override
  void fire() {
    for (Map<OpenTransaction, Obstacle> stuck = findStuck();
        !stuck.isEmpty();
        stuck = findStuck()) {
      OpenTransaction victim = youngestInCycle(stuck);
      Obstacle obstacle = requireNonNull(stuck.get(victim));
      OpenTransaction other = obstacle.blockerAmong(stuck.keySet());
      space.transactions.abortForDeadlock(
          victim,
          "it waited for "
              + obstacle.template
              + ", locked by transaction "
              + other.id
              + " of "
              + other.session.name
              + ", which waited for "
              + requireNonNull(stuck.get(other)).template);
      space.settle();
    }
    space.shared.timers.cancel(this);
  }

  /**
   * For each locked match of one call, the transactions that must all end to free it. The sets are
   * the entries' own, so may include the caller, which is never in its own way.
   */
  private record Obstacle(
      OpenTransaction caller, Template template, List<Set<OpenTransaction>> lockers) {
    boolean standsWhile(Set<OpenTransaction> stuck) {
      return !lockers.isEmpty() && lockers.stream().allMatch(all -> otherAmong(all, stuck) != null);
    }

    OpenTransaction blockerAmong(Set<OpenTransaction> stuck) {
      return requireNonNull(otherAmong(lockers.getFirst(), stuck));
    }

    @Nullable OpenTransaction otherAmong(Set<OpenTransaction> all, Set<OpenTransaction> stuck) {
      for (OpenTransaction locker : all) {
        if (!locker.equals(caller) && stuck.contains(locker)) {
          return locker;
        }
      }
      return null;
    }
  }

  private Map<OpenTransaction, Obstacle> findStuck() {
    Map<OpenTransaction, List<Obstacle>> suspects = new LinkedHashMap<>();
    for (OpenTransaction transaction : blocked) {
      suspects.put(
          transaction,
          transaction.waiters.stream().map(waiter -> obstacleOf(waiter, transaction)).toList());
    }
    Map<OpenTransaction, Obstacle> stuck = new LinkedHashMap<>();
    do {
      stuck.clear();
      suspects.forEach(
          (transaction, obstacles) ->
              obstacles.stream()
                  .filter(obstacle -> obstacle.standsWhile(suspects.keySet()))
                  .findFirst()
                  .ifPresent(obstacle -> stuck.put(transaction, obstacle)));
    } while (suspects.keySet().retainAll(stuck.keySet()));
    return stuck;
  }

  private Obstacle obstacleOf(Waiter waiter, OpenTransaction transaction) {
    if (RoomQueue.canHold(waiter.command)) {
      return new Obstacle(transaction, Template.all(), List.of());
    }
    Input input = Line.inputsOf(waiter.command).getFirst();
    Obstacle obstacle = new Obstacle(transaction, input.template(), new ArrayList<>());
    for (Cursor<Entry> matches :
        List.of(
            space.locks.heldByOthers(input.template(), transaction),
            space.entries.available.matching(input.template()))) {
      for (Entry entry = matches.next(); entry != null; entry = matches.next()) {
        Set<OpenTransaction> lockers =
            entry.holder != null
                ? Set.of(entry.holder)
                : input.takes()
                    ? entry.readers()
                    : space.locks.wantedBefore(entry, transaction, waiter.rank);
        if (lockers == null || obstacle.otherAmong(lockers, blocked) == null) {
          // One match that a running transaction may free settles it.
          return new Obstacle(transaction, input.template(), List.of());
        }
        obstacle.lockers.add(lockers);
      }
    }
    return obstacle;
  }

  /** Follows blockers until one recurs, so that one who only waits behind the cycle is spared. */
  private static OpenTransaction youngestInCycle(Map<OpenTransaction, Obstacle> stuck) {
    Set<OpenTransaction> path = new LinkedHashSet<>();
    OpenTransaction current = stuck.keySet().iterator().next();
    while (path.add(current)) {
      current = requireNonNull(stuck.get(current)).blockerAmong(stuck.keySet());
    }
    OpenTransaction start = current;
    return path.stream()
        .dropWhile(member -> !member.equals(start))
        .max(Comparator.comparingLong(member -> member.id))
        .orElseThrow();
  }
}
