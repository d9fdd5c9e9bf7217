package dev.dengon;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import dev.dengon.value.Describe;
import dev.dengon.value.Freezer;
import dev.dengon.value.Ordering;
import dev.dengon.value.Regexes;
import dev.dengon.value.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one field of a {@link Template} accepts. Wherever a match is expected, a plain value stands
 * for {@link #eq} and a class for {@link #type}.
 */
public sealed interface Match {
  /** Returns whether a value that came out of a tuple is accepted, variables apart. */
  boolean matches(@Nullable Object value);

  /** Matches anything, null included. */
  static Match any() {
    return Any.INSTANCE;
  }

  /** Matches any further fields, or none. Only the last field of a template can be this. */
  static Match rest() {
    return Rest.INSTANCE;
  }

  /** Matches an equal value; {@code eq(null)} is the way to match null itself. */
  static Match eq(@Nullable Object value) {
    return new Equal(value);
  }

  /** Matches values of a type. */
  static Match type(ValueType type) {
    return new OfType(type);
  }

  /** Matches from {@code low} to {@code high}, both included. */
  static Match between(Object low, Object high) {
    return new Range(requireNonNull(low, "low"), true, requireNonNull(high, "high"), true);
  }

  static Match atLeast(Object low) {
    return new Range(low, true, null, false);
  }

  static Match above(Object low) {
    return new Range(low, false, null, false);
  }

  static Match atMost(Object high) {
    return new Range(null, false, high, true);
  }

  static Match below(Object high) {
    return new Range(null, false, high, false);
  }

  /** Matches a value equal to one of these. */
  static Match oneOf(@Nullable Object... values) {
    return new OneOf(Arrays.<@Nullable Object>asList(values));
  }

  /** Matches strings in which this RE2 expression finds something; anchor it to match in whole. */
  static Match regex(String expression) {
    return new Regex(Regexes.compile(expression));
  }

  /** Matches dotted strings: {@code *} stands for one word, a final {@code >} for one or more. */
  static Match subject(String pattern) {
    return new Subject(List.of(pattern.split("\\.", -1)));
  }

  /** Matches maps that have these keys, each with a value that its match accepts. */
  static Match has(Map<?, ?> entries) {
    Map<@Nullable Object, Match> matches = new LinkedHashMap<>();
    entries.forEach((key, value) -> matches.put(key, of(value)));
    return new Has(matches);
  }

  /** Matches maps that have this entry. */
  static Match has(Object key, Object match) {
    return has(Collections.singletonMap(key, match));
  }

  /** Matches anything, provided that it is equal wherever the variable recurs. */
  static Match bind(String variable) {
    return new Bind(variable, any());
  }

  /** Like {@link #bind(String)}, for values that {@code match} accepts. */
  static Match bind(String variable, Object match) {
    return new Bind(variable, of(match));
  }

  /** Returns the match that a template's field stands for: a match, a class or a value. */
  static Match of(@Nullable Object field) {
    if (field instanceof String || field instanceof Number) {
      return new Equal(field);
    } else if (field instanceof Any any) {
      return any;
    } else if (field instanceof Match match) {
      return match;
    } else if (field instanceof Class<?> type) {
      return new OfType(ValueType.forClass(type));
    } else if (field == null) {
      throw new IllegalArgumentException(
          "null in a template: use any() to match anything, or eq(null) to match null itself");
    }
    return new Equal(field);
  }

  private static void rejectRest(Match inner) {
    if (inner instanceof Rest) {
      throw new IllegalArgumentException("rest() can only be the last field of a template");
    }
  }

  /** See {@link #any}. */
  record Any() implements Match {
    private static final Any INSTANCE = new Any();

    @Override
    public boolean matches(@Nullable Object value) {
      return true;
    }

    @Override
    public String toString() {
      return "_";
    }
  }

  /** See {@link #rest}. */
  record Rest() implements Match {
    private static final Rest INSTANCE = new Rest();

    @Override
    public boolean matches(@Nullable Object value) {
      return true;
    }

    @Override
    public String toString() {
      return "...";
    }
  }

  /** See {@link #eq}. */
  record Equal(@Nullable Object value) implements Match {
    public Equal {
      value = Freezer.freeze(value);
    }

    @Override
    public boolean matches(@Nullable Object other) {
      return Values.equal(value, other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Equal equal && matches(equal.value);
    }

    @Override
    public int hashCode() {
      return Values.hash(value);
    }

    @Override
    public String toString() {
      return Describe.value(value);
    }
  }

  /** See {@link #type}. */
  record OfType(ValueType type) implements Match {
    @Override
    public boolean matches(@Nullable Object value) {
      return type.includes(value);
    }

    @Override
    public String toString() {
      return type.label();
    }
  }

  /**
   * Numbers, strings (by code point), timestamps or bytes within bounds of the same kind. A null
   * bound is no bound.
   */
  record Range(
      @Nullable Object low, boolean lowIncluded, @Nullable Object high, boolean highIncluded)
      implements Match {
    public Range {
      low = bound(low);
      high = bound(high);
      if (low == null && high == null) {
        throw new IllegalArgumentException("a range needs a bound that is not null");
      }
      if (low != null && high != null && Ordering.kind(low) != Ordering.kind(high)) {
        throw new IllegalArgumentException(
            "a range's bounds must be of one kind, but got "
                + Describe.value(low)
                + " and "
                + Describe.value(high));
      }
    }

    private static @Nullable Object bound(@Nullable Object given) {
      Object bound = Freezer.freeze(given);
      if (bound != null && Ordering.kind(bound) == Ordering.NONE) {
        throw new IllegalArgumentException(
            "a range's bound is a number, string, timestamp or bytes, but got "
                + Describe.value(bound));
      }
      return bound;
    }

    /** Returns one of the bounds, which tells the kind of value that the range is over. */
    public Object someBound() {
      return low != null ? low : requireNonNull(high);
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return value != null
          && Ordering.kind(value) == Ordering.kind(someBound())
          && (low == null || Ordering.compare(value, low) >= (lowIncluded ? 0 : 1))
          && (high == null || Ordering.compare(high, value) >= (highIncluded ? 0 : 1));
    }

    @Override
    public String toString() {
      String from = low == null ? "" : (lowIncluded ? ">= " : "> ") + Describe.value(low);
      String to = high == null ? "" : (highIncluded ? "<= " : "< ") + Describe.value(high);
      return from + (low != null && high != null ? " and " : "") + to;
    }
  }

  /** See {@link #oneOf}. */
  record OneOf(List<@Nullable Object> values) implements Match {
    public OneOf(List<@Nullable Object> values) {
      this.values = Freezer.freezeList(values);
    }

    @Override
    public boolean matches(@Nullable Object value) {
      for (int i = 0; i < values.size(); i++) {
        if (Values.equal(values.get(i), value)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public String toString() {
      return Describe.sequence("oneOf(", values, ")");
    }
  }

  /** See {@link #regex}. */
  record Regex(Pattern pattern) implements Match {
    /** Returns the expression as it was given. */
    public String expression() {
      return pattern.pattern();
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return value instanceof String text && pattern.matcher(text).find();
    }

    @Override
    public String toString() {
      return "regex(" + Describe.value(expression()) + ")";
    }
  }

  /** See {@link #subject}. */
  record Subject(List<String> words) implements Match {
    public Subject {
      words = List.copyOf(words);
      for (int i = 0; i < words.size(); i++) {
        String word = words.get(i);
        boolean wildcard = word.equals("*") || (word.equals(">") && i == words.size() - 1);
        if (word.isEmpty() || (!wildcard && (word.contains("*") || word.contains(">")))) {
          throw new IllegalArgumentException(
              "bad subject "
                  + Describe.value(String.join(".", words))
                  + ": words are not empty, * stands alone, and > stands alone at the end");
        }
      }
    }

    /** Returns the pattern as it was given. */
    public String pattern() {
      return String.join(".", words);
    }

    /** Returns whether the pattern ends in {@code >}. */
    public boolean isOpenEnded() {
      return words.getLast().equals(">");
    }

    /** Returns the word at this position, or null for a wildcard or past the end. */
    public @Nullable String literal(int position) {
      String word = position < words.size() ? words.get(position) : "*";
      return word.equals("*") || word.equals(">") ? null : word;
    }

    @Override
    public boolean matches(@Nullable Object value) {
      if (!(value instanceof String text)) {
        return false;
      }
      int start = 0;
      for (String word : words) {
        if (start >= text.length()) {
          return false;
        } else if (word.equals(">")) {
          return true;
        }
        int dot = text.indexOf('.', start);
        int length = (dot < 0 ? text.length() : dot) - start;
        if (word.equals("*")
            ? length == 0
            : (length != word.length() || !text.startsWith(word, start))) {
          return false;
        }
        start += length + 1;
      }
      return start > text.length();
    }

    @Override
    public String toString() {
      return "subject(" + Describe.value(pattern()) + ")";
    }
  }

  /** See {@link #has(Map)}. */
  record Has(Map<@Nullable Object, Match> entries) implements Match {
    public Has(Map<@Nullable Object, Match> entries) {
      Map<@Nullable Object, Match> copy = new LinkedHashMap<>();
      for (var entry : entries.entrySet()) {
        rejectRest(entry.getValue());
        if (copy.put(Freezer.freeze(entry.getKey()), entry.getValue()) != null) {
          throw new IllegalArgumentException("has() names the key " + entry.getKey() + " twice");
        }
      }
      this.entries = Collections.<@Nullable Object, Match>unmodifiableMap(copy);
    }

    @Override
    public boolean matches(@Nullable Object value) {
      if (!(value instanceof Map<?, ?> map)) {
        return false;
      }
      for (var entry : entries.entrySet()) {
        Object found = Values.lookUp(map, entry.getKey());
        if (Values.isAbsent(found) || !entry.getValue().matches(found)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public String toString() {
      return "has(" + Describe.value(entries) + ")";
    }
  }

  /** See {@link #bind(String, Object)}. */
  record Bind(String variable, Match match) implements Match {
    public Bind {
      if (variable.isEmpty()) {
        throw new IllegalArgumentException("a variable needs a name");
      }
      if (match instanceof Bind) {
        throw new IllegalArgumentException(
            "the variable " + variable + " cannot hold another variable");
      }
      rejectRest(match);
    }

    @Override
    public boolean matches(@Nullable Object value) {
      return match.matches(value);
    }

    @Override
    public String toString() {
      return "$" + variable + (match instanceof Any ? "" : ": " + match);
    }
  }
}
