package dev.dengon.acceptance.faults;

import dev.dengon.acceptance.faults.Step.Verb;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Looks for an order of one key's calls that a queue would allow and that keeps to real time.
 *
 * <p>It sweeps through the history with every state that the queue could be in, and lets a call
 * take effect only when some call's end forces that. The cost thus follows how many calls overlap.
 * Calls of unknown outcome would overlap all that follow, so they are kept out of the sweep: such a
 * write counts only if its tuple was seen, and such a take is a credit, to be spent on a tuple that
 * stands in the way and that nobody is known to have taken.
 */
final class OrderSearch {
  private static final int MAX_STATES = 200_000;

  /** {@code early} holds the calls that have taken effect and have not ended. */
  private record State(List<Long> queue, Set<Step> early, int creditsSpent) {}

  private record Moment(long tick, boolean ends, Step step) {}

  private final Set<Long> taken;
  private final List<Moment> moments = new ArrayList<>();
  private final Map<Long, Long> firstSeenBy = new HashMap<>();
  private final Map<Long, Long> lastSeenAfter = new HashMap<>();
  private final Set<Step> open = new HashSet<>();
  private int credits;

  OrderSearch(List<Step> steps, Set<Long> taken) {
    this.taken = taken;
    for (Step step : steps) {
      if (step.isSighting()) {
        firstSeenBy.merge(step.tuple(), step.end(), Math::min);
        lastSeenAfter.merge(step.tuple(), step.start(), Math::max);
      }
    }
    steps.forEach(this::schedule);
    moments.sort(Comparator.comparingLong(Moment::tick));
  }

  private void schedule(Step step) {
    if (step.isKnown()) {
      moments.add(new Moment(step.start(), false, step));
      moments.add(new Moment(step.end(), true, step));
    } else if (step.verb() == Verb.TAKE) {
      moments.add(new Moment(step.start(), false, step));
    } else if (firstSeenBy.containsKey(step.tuple())) {
      schedule(
          new Step(
              step.key(), Verb.WRITE, step.tuple(), step.start(), firstSeenBy.get(step.tuple())));
    }
  }

  Optional<Step> firstImpossibleStep() {
    Set<State> states = Set.of(new State(List.of(), Set.of(), 0));
    for (Moment moment : moments) {
      if (moment.ends()) {
        states = statesAfter(moment.step(), states);
        open.remove(moment.step());
        if (states.isEmpty()) {
          return Optional.of(moment.step());
        }
      } else if (moment.step().isKnown()) {
        open.add(moment.step());
      } else {
        credits++;
      }
    }
    return Optional.empty();
  }

  private Set<State> statesAfter(Step ending, Set<State> before) {
    Set<State> after = new HashSet<>();
    Set<State> visited = new HashSet<>(before);
    Deque<State> unexplored = new ArrayDeque<>(before);
    while (!unexplored.isEmpty()) {
      State state = unexplored.pop();
      if (state.early().contains(ending)) {
        Set<Step> early = new HashSet<>(state.early());
        early.remove(ending);
        after.add(new State(state.queue(), early, state.creditsSpent()));
        continue;
      }
      for (Step step : open) {
        if (!state.early().contains(step)) {
          apply(step, state).filter(visited::add).ifPresent(unexplored::push);
        }
      }
      if (visited.size() > MAX_STATES) {
        throw new IllegalStateException("too many calls overlap to judge " + ending);
      }
    }
    return after;
  }

  private Optional<State> apply(Step step, State state) {
    Deque<Long> queue = new ArrayDeque<>(state.queue());
    int spent = state.creditsSpent();
    if (step.verb() == Verb.WRITE) {
      if (wouldOvertake(step.tuple(), queue)) {
        return Optional.empty();
      }
      queue.add(step.tuple());
    } else {
      for (; headOf(queue) != step.tuple(); spent++) {
        if (queue.isEmpty() || spent == credits || taken.contains(queue.remove())) {
          return Optional.empty();
        }
      }
      if (step.verb() == Verb.TAKE) {
        queue.poll();
      }
    }
    Set<Step> early = new HashSet<>(state.early());
    early.add(step);
    return Optional.of(new State(List.copyOf(queue), early, spent));
  }

  /** Without this look ahead, both orders of two writes would be kept until they are taken. */
  private boolean wouldOvertake(long tuple, Deque<Long> queue) {
    long seenBy = firstSeenBy.getOrDefault(tuple, Long.MAX_VALUE);
    return queue.stream().anyMatch(older -> lastSeenAfter.getOrDefault(older, 0L) > seenBy);
  }

  private static long headOf(Deque<Long> queue) {
    return queue.isEmpty() ? Step.NONE : queue.element();
  }
}
