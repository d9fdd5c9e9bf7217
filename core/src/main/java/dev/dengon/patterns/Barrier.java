package dev.dengon.patterns;

import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.below;

import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A meeting point for a fixed number of parties, round after round.
 *
 * <p>The tuple {@code ("barrier", name, arrivals)} counts the arrivals of all rounds, and a party
 * waits for it to reach the next multiple of their number. Nobody has to open or reset the barrier,
 * so a party that dies after arriving holds up nobody in that round; its arrival stands.
 */
public final class Barrier {
  private final Register arrivals;
  private final int parties;

  private Barrier(Register arrivals, int parties) {
    this.arrivals = arrivals;
    this.parties = parties;
  }

  /**
   * Returns the barrier of this name, creating it unless it exists.
   *
   * @throws IllegalArgumentException if it exists for another number of parties
   */
  public static Barrier open(Space space, String name, int parties) throws InterruptedException {
    if (parties < 1) {
      throw new IllegalArgumentException("a barrier has at least 1 party, but got " + parties);
    }
    long agreed = Register.open(space, "barrier.parties", name, parties).get();
    if (agreed != parties) {
      throw new IllegalArgumentException(
          "the barrier " + name + " is for " + agreed + " parties, not " + parties);
    }
    return new Barrier(Register.open(space, "barrier", name), parties);
  }

  /**
   * Arrives, waits for the other parties, and returns the number of the round, from 0. An interrupt
   * takes the arrival back, unless the round is complete: then the call returns with the flag set.
   */
  public long await() throws InterruptedException {
    return arriveAndWait(complete -> Optional.of(arrivals.space().read(complete))).orElseThrow();
  }

  /** Like {@link #await()}. If time runs out, it takes the arrival back and returns nothing. */
  public OptionalLong await(Duration timeout) throws InterruptedException {
    return arriveAndWait(complete -> arrivals.space().read(complete, timeout));
  }

  /** Returns how many parties have arrived in the current round. */
  public int waiting() throws InterruptedException {
    return Math.floorMod(arrivals.get(), parties);
  }

  private interface Wait {
    Optional<Tuple> until(Template complete) throws InterruptedException;
  }

  private OptionalLong arriveAndWait(Wait wait) throws InterruptedException {
    long before = arrivals.getAndAdd(1);
    long round = before / parties;
    long goal = (round + 1) * parties;
    try {
      if (before + 1 < goal
          && wait.until(arrivals.holding(atLeast(goal))).isEmpty()
          && withdraw(goal)) {
        return OptionalLong.empty();
      }
    } catch (InterruptedException e) {
      if (withdraw(goal)) {
        throw e;
      }
      Thread.currentThread().interrupt();
    }
    return OptionalLong.of(round);
  }

  /** Takes an arrival back unless its round is complete. A further interrupt must not stop this. */
  private boolean withdraw(long goal) {
    List<Input> incomplete = List.of(arrivals.take(below(goal)));
    return Uninterruptibly.call(
        () ->
            arrivals
                .space()
                .exchange(incomplete, List.of(arrivals.plus(-1)), Duration.ZERO)
                .isPresent());
  }
}
