package dev.dengon;

import dev.dengon.value.Thawer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that began with its inputs in hand. Ending it other than by {@link #commit} or
 * {@link #release} counts as a failed attempt against the first input.
 */
public interface Claim extends Transaction {
  /** Returns a tuple for each input, in the inputs' order. */
  List<Tuple> tuples();

  /** Returns the first input's tuple. */
  default Tuple tuple() {
    return tuples().getFirst();
  }

  /** Returns the value that the inputs bound to a variable. */
  @Nullable Object get(String variable);

  /** Returns a variable's value as {@link Tuple#get(int, Class)} would. */
  default <T> T get(String variable, Class<T> type) {
    return Thawer.thawNonNull(get(variable), type, "the variable " + variable);
  }

  /** Returns which attempt at the first input this is, from 1. */
  int attempt();

  /**
   * Commits and, in the same round trip, makes the same claim again if its inputs are there now.
   */
  Optional<Claim> commitAndNext();

  /** Aborts, recording why, and keeps the first input back for {@code retryDelay}. */
  void fail(String error, Duration retryDelay);

  /** Aborts without counting an attempt. */
  void release();
}
