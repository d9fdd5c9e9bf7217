package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.Store;
import dev.dengon.value.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the distinct entries, with consistent variables, that are first in order input by input.
 *
 * <p>Trying the first input's matches in turn gives that answer, but would walk a million orders to
 * find that there is no payment. So the inputs race: each in turn tries its next match, and the
 * search ends when the first input succeeds or any other runs out, having seen every combination.
 * The new entries race too, when the join is known to have failed without them. The cost thus
 * follows the smallest of these. Work is counted in matches, so it does not depend on indexes.
 */
final class Join {
  /** Says whether an available entry may serve as an input. */
  interface Eligibility {
    boolean allows(Input input, Entry entry);
  }

  private final Store<Entry> available;
  private final List<Input> inputs;
  private final Eligibility eligibility;
  private final Limits limits;
  private final @Nullable Entry[] chosen;
  private long work;

  Join(Store<Entry> available, List<Input> inputs, Eligibility eligibility, Limits limits) {
    this.available = available;
    this.inputs = inputs;
    this.eligibility = eligibility;
    this.limits = limits;
    this.chosen = new Entry[inputs.size()];
  }

  /** Returns an entry for each input, or null. Every answer includes one of the seeds, if given. */
  Entry @Nullable [] solve(@Nullable Collection<Entry> seeds) {
    if (seeds != null && seeds.size() == 1) {
      return solveWithSeed(seeds.iterator().next());
    }
    return solve(Variables.NONE, seeds == null ? null : seeds.iterator());
  }

  /** Returns the first answer that has this entry as that input, or null. */
  Entry @Nullable [] solveWith(int position, Entry entry) {
    return entry.isAvailable() && fits(position, entry, Variables.NONE)
        ? complete(position, entry, Variables.NONE)
        : null;
  }

  private Entry @Nullable [] solveWithSeed(Entry seed) {
    Entry[] best = null;
    for (int position = 0; position < chosen.length; position++) {
      best = earlier(best, solveWith(position, seed));
    }
    return best;
  }

  /** One input's place in the race. */
  private final class Lane {
    final int position;
    final Cursor<Entry> matches;
    final Iterator<Entry> lookedAhead;
    final boolean hasEnough;
    Entry @Nullable [] best;

    Lane(int position, Variables variables, int needed) {
      this.position = position;
      matches =
          available
              .matching(variables.narrow(inputs.get(position).template()))
              .filter(entry -> fits(position, entry, variables));
      List<Entry> ahead = matches.take(needed);
      hasEnough = ahead.size() == needed;
      lookedAhead = ahead.iterator();
    }

    @Nullable Entry next() {
      return lookedAhead.hasNext() ? lookedAhead.next() : matches.next();
    }
  }

  @SuppressWarnings("NullAway") // With no lane left, every input is chosen.
  private Entry @Nullable [] solve(Variables variables, @Nullable Iterator<Entry> seeds) {
    List<Lane> lanes = new ArrayList<>(2);
    for (int position = 0; position < chosen.length; position++) {
      int twins = countOpenTwins(position);
      if (twins > 0) {
        // Looking ahead finds at once that four equal inputs have three tuples between them.
        Lane lane = new Lane(position, variables, twins);
        if (!lane.hasEnough) {
          return null;
        }
        lanes.add(lane);
      }
    }
    return lanes.isEmpty() ? chosen.clone() : race(lanes, variables, seeds);
  }

  private Entry @Nullable [] race(
      List<Lane> lanes, Variables variables, @Nullable Iterator<Entry> seeds) {
    Entry[] bestSeeded = null;
    while (true) {
      for (int i = 0; i < lanes.size(); i++) {
        Lane lane = lanes.get(i);
        Entry entry = lane.next();
        if (entry == null) {
          return lane.best;
        }
        lane.best = earlier(lane.best, complete(lane.position, entry, variables));
        if (i == 0 && lane.best != null) {
          return lane.best;
        }
      }
      if (seeds != null) {
        if (!seeds.hasNext()) {
          return bestSeeded;
        }
        bestSeeded = earlier(bestSeeded, solveWithSeed(seeds.next()));
      }
    }
  }

  /**
   * Counts the open inputs equal to this one; 0 if it is chosen, or an earlier one stands for it.
   */
  private int countOpenTwins(int position) {
    int twins = 0;
    for (int other = 0; chosen[position] == null && other < chosen.length; other++) {
      if (chosen[other] == null && inputs.get(other).equals(inputs.get(position))) {
        if (other < position) {
          return 0;
        }
        twins++;
      }
    }
    return twins;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean fits(int position, Entry entry, Variables variables) {
    for (Entry taken : chosen) {
      if (taken == entry) {
        return false;
      }
    }
    Input input = inputs.get(position);
    if (!input.template().matches(entry.tuple)
        || variables.bind(input.template(), entry.tuple) == null) {
      return false;
    }
    limits.check(Limit.JOIN_WORK, ++work);
    return eligibility.allows(input, entry);
  }

  private Entry @Nullable [] complete(int position, Entry entry, Variables variables) {
    chosen[position] = entry;
    Entry[] answer =
        solve(requireNonNull(variables.bind(inputs.get(position).template(), entry.tuple)), null);
    chosen[position] = null;
    return answer;
  }

  private static Entry @Nullable [] earlier(Entry @Nullable [] a, Entry @Nullable [] b) {
    return a == null || (b != null && Arrays.compare(b, a, Entry.IN_ORDER) < 0) ? b : a;
  }
}
