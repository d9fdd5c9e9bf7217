package dev.dengon;

import dev.dengon.value.Describe;
import dev.dengon.value.Variables;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable pattern for tuples, with one {@link Match} a field. */
public final class Template {
  private static final Template ALL = of(Match.rest());

  private final Match[] matches;
  private final int arity;
  private final boolean hasVariables;
  private final int encodedSizeAtMost;
  private int hash;

  private Template(Match[] matches) {
    boolean variables = false;
    int fixed = matches.length;
    long atMost = 0;
    for (int i = 0; i < matches.length; i++) {
      Match match = matches[i];
      Object value = match instanceof Match.Equal equal ? equal.value() : match;
      if (value instanceof String text) {
        atMost += 3L * text.length() + 5;
      } else if (value instanceof Match.Any
          || value instanceof Long
          || value instanceof Match.OfType) {
        atMost += 9;
      } else if (match instanceof Match.Rest) {
        if (i != matches.length - 1) {
          throw new IllegalArgumentException("rest() can only be the last field of a template");
        }
        fixed = i;
      } else {
        atMost += Integer.MAX_VALUE;
        variables |= Variables.occurIn(match);
      }
    }
    this.encodedSizeAtMost = (int) Math.min(atMost, Integer.MAX_VALUE);
    this.matches = matches;
    this.arity = fixed;
    this.hasVariables = variables;
  }

  /**
   * Returns a template whose fields are matches, classes (for a type) or values (for equality).
   *
   * @throws IllegalArgumentException for null, so that an unset variable cannot take someone else's
   *     tuple; write {@code any()} or {@code eq(null)}
   */
  public static Template of(Object... fields) {
    if (fields == null) {
      return of(new Object[1]);
    }
    Match[] matches = new Match[fields.length];
    for (int i = 0; i < fields.length; i++) {
      matches[i] = Match.of(fields[i]);
    }
    return new Template(matches);
  }

  /** Returns the template that matches every tuple. */
  public static Template all() {
    return ALL;
  }

  /** Returns the template that matches tuples equal to this one. */
  public static Template exactly(Tuple tuple) {
    Match[] matches = new Match[tuple.size()];
    Arrays.setAll(matches, i -> Match.eq(tuple.get(i)));
    return new Template(matches);
  }

  /** Returns a typed template that matches every record of this class. */
  public static <R extends Record> RecordTemplate<R> forRecord(Class<R> type) {
    return RecordTemplate.of(type);
  }

  /** Returns the number of fields, not counting a final {@code rest()}. */
  public int arity() {
    return arity;
  }

  /** Returns whether the last field is {@code rest()}. */
  public boolean isOpenEnded() {
    return arity != matches.length;
  }

  public boolean hasVariables() {
    return hasVariables;
  }

  /**
   * Returns a bound on the size as MessagePack that is quick to know. It is {@link
   * Integer#MAX_VALUE} unless the template has only strings, integers, types and wildcards.
   */
  public int encodedSizeAtMost() {
    return encodedSizeAtMost;
  }

  public Match get(int index) {
    return matches[index];
  }

  /** Returns the matches, a final {@code rest()} included. */
  public List<Match> fields() {
    return List.of(matches);
  }

  public boolean matches(Tuple tuple) {
    if (isOpenEnded() ? tuple.size() < arity : tuple.size() != arity) {
      return false;
    }
    for (int i = 0; i < arity; i++) {
      Match match = matches[i];
      // The commonest matches are told apart here because the interface call cannot be inlined.
      if (match instanceof Match.Equal equal
          ? !equal.matches(tuple.get(i))
          : (!(match instanceof Match.Any) && !match.matches(tuple.get(i)))) {
        return false;
      }
    }
    return !hasVariables || Variables.NONE.bind(this, tuple) != null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Template template && Arrays.equals(matches, template.matches);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Arrays.hashCode(matches);
    }
    return hash;
  }

  /** Returns a short form for people to read, such as {@code ("job", $id, >= 10, _)}. */
  @Override
  public String toString() {
    return Describe.sequence("(", fields(), ")");
  }
}
