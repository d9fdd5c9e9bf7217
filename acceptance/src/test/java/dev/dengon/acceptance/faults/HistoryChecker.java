package dev.dengon.acceptance.faults;

import static java.util.stream.Collectors.groupingBy;

import dev.dengon.acceptance.faults.Step.Verb;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Checks that the tuples of each key behaved as one queue. Linearizability is local, so keys are
 * checked apart. A history must end with every key emptied, or what is left counts as lost.
 */
final class HistoryChecker {
  private HistoryChecker() {}

  /** Returns the first violation of each key that has one. */
  static List<String> violations(Collection<Step> history) {
    List<String> violations = new ArrayList<>();
    history.stream()
        .collect(groupingBy(Step::key, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(steps -> violation(steps).ifPresent(violations::add));
    return violations;
  }

  private static Optional<String> violation(List<Step> steps) {
    Map<Long, Step> writes = new HashMap<>();
    steps.stream()
        .filter(step -> step.verb() == Verb.WRITE)
        .forEach(write -> writes.put(write.tuple(), write));
    Map<Long, Step> takes = new HashMap<>();
    for (Step step : steps.stream().filter(Step::isSighting).toList()) {
      Step write = writes.get(step.tuple());
      if (write == null || step.end() < write.start()) {
        return Optional.of("never written: " + step);
      }
      Step earlier = step.verb() == Verb.TAKE ? takes.put(step.tuple(), step) : null;
      if (earlier != null) {
        return Optional.of("handed over twice: " + earlier + " and " + step);
      }
    }
    List<Step> missing =
        writes.values().stream()
            .filter(write -> write.isKnown() && !takes.containsKey(write.tuple()))
            .toList();
    long unknownTakes =
        steps.stream().filter(step -> step.verb() == Verb.TAKE && !step.isKnown()).count();
    if (missing.size() > unknownTakes) {
      return Optional.of(
          "lost: %d acknowledged tuples, with %d takes of unknown outcome; one is %s"
              .formatted(missing.size(), unknownTakes, missing.getFirst()));
    }
    return new OrderSearch(steps, takes.keySet())
        .firstImpossibleStep()
        .map(step -> "not linearizable: " + step + ", among" + surroundings(step, steps));
  }

  private static String surroundings(Step step, List<Step> steps) {
    List<Step> sorted = steps.stream().sorted(Comparator.comparingLong(Step::start)).toList();
    int at = (int) sorted.stream().filter(other -> other.start() < step.start()).count();
    return sorted.subList(Math.max(0, at - 6), Math.min(sorted.size(), at + 7)).stream()
        .map(other -> "\n  " + other)
        .collect(Collectors.joining());
  }
}
