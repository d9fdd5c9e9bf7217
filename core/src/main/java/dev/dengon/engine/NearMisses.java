package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import dev.dengon.engine.index.Store;
import dev.dengon.value.Describe;
import dev.dengon.value.Ordering;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guesses which tuples a blocked call was meant to get, and says why it does not get them. */
final class NearMisses {
  private static final int MAX_PER_INPUT = 3;

  /** How many tuples one report compares with templates, shared among its rows. */
  private static final int MAX_COMPARISONS = 200_000;

  /** A likely slip of the pen ranks before a tuple that merely differs in one field. */
  private record Miss(boolean likelySlip, Status.NearMiss nearMiss) {}

  private final SpaceState space;
  private final List<Entry> sample;

  NearMisses(SpaceState space, List<Entry> sample, int rows) {
    this.space = space;
    this.sample = sample.subList(0, Math.min(sample.size(), MAX_COMPARISONS / Math.max(1, rows)));
  }

  List<Status.NearMiss> of(Input input, boolean lacking) {
    Template template = input.template();
    List<Status.NearMiss> misses = new ArrayList<>();
    Entries entries = space.entries;
    for (Store<Entry> store :
        lacking
            ? List.of(entries.available, entries.locked, entries.delayed, entries.dead)
            : List.of(entries.available)) {
      for (Entry entry : store.matching(template).take(MAX_PER_INPUT)) {
        misses.add(new Status.NearMiss(entry.tuple.toString(), whyNotAvailable(entry)));
      }
    }
    if (lacking) {
      List<Miss> similar = new ArrayList<>();
      int slips = 0;
      for (int i = 0; i < sample.size() && slips < MAX_PER_INPUT; i++) {
        Miss miss = compare(template, sample.get(i).tuple, similar.size() >= MAX_PER_INPUT);
        if (miss != null) {
          similar.add(miss.likelySlip ? slips++ : similar.size(), miss);
        }
      }
      similar.forEach(miss -> misses.add(miss.nearMiss));
    }
    return List.copyOf(misses.subList(0, Math.min(misses.size(), MAX_PER_INPUT)));
  }

  private static String whyNotAvailable(Entry entry) {
    return switch (entry.state) {
      case HELD -> "taken by " + nameOf(requireNonNull(entry.holder));
      case UNCOMMITTED -> "written but not committed by " + nameOf(requireNonNull(entry.holder));
      case DELAYED -> {
        Timer delay = requireNonNull(entry.terms().delay);
        yield delay.isSet()
            ? "delayed until " + Timers.toInstant(delay.deadline)
            : "delayed for good";
      }
      case DEAD -> "a dead letter: " + Describe.value(entry.terms().lastError);
      case AVAILABLE, GONE ->
          entry.readers().isEmpty()
              ? "matches, but the other inputs have nothing to go with it"
              : "read-locked by " + nameOf(entry.readers().iterator().next());
    };
  }

  private static String nameOf(OpenTransaction transaction) {
    return "transaction " + transaction.id + " of " + transaction.session.name;
  }

  private static @Nullable Miss compare(Template template, Tuple tuple, boolean onlySlips) {
    int differing = -1;
    int shared = Math.min(template.arity(), tuple.size());
    for (int i = 0; i < shared; i++) {
      if (!template.get(i).matches(tuple.get(i))) {
        if (differing >= 0) {
          return null;
        }
        differing = i;
      }
    }
    if (template.isOpenEnded()
        ? tuple.size() < template.arity()
        : tuple.size() != template.arity()) {
      return differing >= 0 || shared == 0
          ? null
          : miss(true, tuple, "it has " + tuple.size() + " fields, not " + template.arity());
    } else if (differing < 0) {
      return null;
    }
    Match wanted =
        template.get(differing) instanceof Match.Bind bind ? bind.match() : template.get(differing);
    Object found = tuple.get(differing);
    boolean slip = looksLike(wanted, found);
    // Another leading tag is another kind of tuple, not a near miss.
    if (!slip && (onlySlips || (differing == 0 && wanted instanceof Match.Equal))) {
      return null;
    }
    String what =
        wanted instanceof Match.Equal equal
            ? "the " + ValueType.of(equal.value()).label() + " " + wanted
            : wanted.toString();
    return miss(
        slip,
        tuple,
        "field "
            + differing
            + " is the "
            + ValueType.of(found).label()
            + " "
            + Describe.value(found)
            + ", not "
            + what);
  }

  private static boolean looksLike(Match wanted, @Nullable Object found) {
    if (wanted instanceof Match.Equal equal) {
      return isShortScalar(equal.value())
          && isShortScalar(found)
          && String.valueOf(equal.value()).strip().equalsIgnoreCase(String.valueOf(found).strip());
    } else if (wanted instanceof Match.Range range) {
      return Ordering.kind(range.someBound()) != Ordering.kind(found);
    }
    return wanted instanceof Match.OfType;
  }

  private static boolean isShortScalar(@Nullable Object value) {
    return value instanceof String text
        ? text.length() < 256
        : (value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Instant);
  }

  private static Miss miss(boolean likelySlip, Tuple tuple, String reason) {
    return new Miss(likelySlip, new Status.NearMiss(tuple.toString(), reason));
  }
}
