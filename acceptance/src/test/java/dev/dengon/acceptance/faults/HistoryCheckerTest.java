package dev.dengon.acceptance.faults;

import static dev.dengon.acceptance.faults.Step.NONE;
import static dev.dengon.acceptance.faults.Step.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.acceptance.faults.Step.Verb;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HistoryCheckerTest {
  private static Step write(long tuple, long start, long end) {
    return new Step("k", Verb.WRITE, tuple, start, end);
  }

  private static Step take(long tuple, long start, long end) {
    return new Step("k", Verb.TAKE, tuple, start, end);
  }

  private static Step read(long tuple, long start, long end) {
    return new Step("k", Verb.READ, tuple, start, end);
  }

  private static void allowed(Step... history) {
    assertThat(HistoryChecker.violations(List.of(history))).isEmpty();
  }

  private static void refused(String why, Step... history) {
    assertThat(HistoryChecker.violations(List.of(history)))
        .singleElement()
        .asString()
        .startsWith(why);
  }

  @Test
  void onlyWritesThatOverlapMayBeTakenInEitherOrder() {
    allowed(write(1, 1, 4), write(2, 2, 3), take(2, 5, 6), take(1, 7, 8));
    allowed(write(1, 1, 4), write(2, 2, 3), take(1, 5, 6), take(2, 7, 8));
    refused("not linearizable", write(1, 1, 2), write(2, 3, 4), take(2, 5, 6), take(1, 7, 8));
  }

  @Test
  void keysAreIndependent() {
    allowed(
        write(1, 1, 2),
        new Step("other", Verb.WRITE, 2, 3, 4),
        new Step("other", Verb.TAKE, 2, 5, 6),
        take(1, 7, 8));
  }

  @Test
  void namesWhatIsLostDoubledOrInvented() {
    refused("lost", write(1, 1, 2), take(NONE, 3, 4));
    refused("handed over twice", write(1, 1, 2), take(1, 3, 6), take(1, 4, 5));
    refused("never written", read(1, 1, 2));
    refused("never written", take(1, 1, 2), write(1, 3, UNKNOWN));
  }

  @Test
  void refusesStaleReads() {
    refused("not linearizable", write(1, 1, 2), read(NONE, 3, 4), take(1, 5, 6));
    refused("not linearizable", write(1, 1, 2), take(1, 3, 4), read(1, 5, 6));
  }

  @Test
  void aWriteOfUnknownOutcomeHappensOnceAtAnyLaterTimeOrNever() {
    allowed(write(1, 1, UNKNOWN), take(NONE, 2, 3));
    allowed(write(1, 1, UNKNOWN), take(NONE, 2, 3), take(1, 4, 5));
    refused("not linearizable", write(1, 1, UNKNOWN), read(1, 2, 3), take(NONE, 4, 5));
  }

  @Test
  void aTakeOfUnknownOutcomeExcusesOneTupleFromItsStartOn() {
    Step unknown = take(NONE, 5, UNKNOWN);
    allowed(write(1, 1, 2), unknown, take(NONE, 6, 7));
    allowed(write(1, 1, 2), unknown, take(1, 6, 7));
    refused("lost", write(1, 1, 2), write(2, 3, 4), unknown, take(NONE, 6, 7));
    refused("not linearizable", write(1, 1, 2), take(NONE, 3, 4), unknown);
  }

  @Test
  void agreesWithTryingEveryOrder() {
    Random random = new Random(1);
    int refusals = 0;
    for (int round = 0; round < 3000; round++) {
      List<Step> history = simulate(random, 3, 7, 5);
      int at = random.nextInt(history.size() - 1);
      Step step = history.get(at);
      if (step.verb() != Verb.WRITE && step.isKnown()) {
        long other = history.get(random.nextInt(history.size())).tuple();
        history.set(at, new Step("k", step.verb(), other, step.start(), step.end()));
      }
      boolean possible = someOrderFits(history, List.of());
      assertThat(HistoryChecker.violations(history).isEmpty())
          .as("%s", history)
          .isEqualTo(possible);
      refusals += possible ? 0 : 1;
    }
    assertThat(refusals).isBetween(300, 2700);
  }

  @Test
  void findsOneStaleReadAtTheEndOfALongHistory() {
    List<Step> history = simulate(new Random(2), 4, 100_000, 500);
    assertThat(HistoryChecker.violations(history)).isEmpty();

    long tick = history.getLast().end();
    history.addAll(
        List.of(
            write(0, tick + 1, tick + 2),
            read(NONE, tick + 3, tick + 4),
            take(0, tick + 5, tick + 6)));
    refused("not linearizable", history.toArray(Step[]::new));
  }

  /** Interleaves callers of a real queue, and empties it. A call starts, acts and ends in turns. */
  private static List<Step> simulate(Random random, int callers, int calls, int unknownOneIn) {
    List<Verb> mix = List.of(Verb.WRITE, Verb.WRITE, Verb.TAKE, Verb.TAKE, Verb.TAKE, Verb.READ);
    List<Step> history = new ArrayList<>();
    Deque<Long> queue = new ArrayDeque<>();
    Map<Integer, Long> started = new HashMap<>();
    Map<Integer, Step> acted = new HashMap<>();
    long tick = 1;
    for (int left = calls; history.size() < calls; tick++) {
      int caller = random.nextInt(callers);
      if (acted.containsKey(caller)) {
        Step step = acted.remove(caller);
        boolean known = random.nextInt(unknownOneIn) != 0;
        long tuple = known || step.verb() == Verb.WRITE ? step.tuple() : NONE;
        history.add(new Step("k", step.verb(), tuple, step.start(), known ? tick : UNKNOWN));
      } else if (started.containsKey(caller)) {
        Verb verb = mix.get(random.nextInt(mix.size()));
        acted.put(caller, new Step("k", verb, act(verb, tick, queue), started.remove(caller), 0));
      } else if (left-- > 0) {
        started.put(caller, tick);
      }
    }
    for (long tuple : queue) {
      history.add(take(tuple, tick, tick + 1));
      tick += 2;
    }
    history.add(take(NONE, tick, tick + 1));
    return history;
  }

  private static long act(Verb verb, long fresh, Deque<Long> queue) {
    if (verb == Verb.WRITE) {
      queue.add(fresh);
      return fresh;
    }
    return queue.isEmpty() ? NONE : verb == Verb.TAKE ? queue.remove() : queue.element();
  }

  /** The definition itself, at exponential cost. */
  private static boolean someOrderFits(List<Step> left, List<Long> queue) {
    if (left.stream().noneMatch(Step::isKnown)) {
      return true;
    }
    for (Step next : left) {
      Deque<Long> after = new ArrayDeque<>(queue);
      boolean fits = act(next.verb(), next.tuple(), after) == next.tuple() || !next.isKnown();
      if (fits
          && left.stream().allMatch(other -> other.end() > next.start())
          && someOrderFits(
              left.stream().filter(other -> !other.equals(next)).toList(), List.copyOf(after))) {
        return true;
      }
    }
    return false;
  }
}
