package dev.dengon.value;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values bound to a join's variables so far. Immutable, so backtracking needs no undo. */
public final class Variables {
  public static final Variables NONE = new Variables("", null, null);

  private final String name;
  private final @Nullable Object value;
  private final @Nullable Variables earlier;

  private Variables(String name, @Nullable Object value, @Nullable Variables earlier) {
    this.name = name;
    this.value = value;
    this.earlier = earlier;
  }

  /** Returns what the inputs bound by matching these tuples, one for each. */
  public static Variables of(List<Input> inputs, List<Tuple> tuples) {
    Variables bound = NONE;
    for (int i = 0; i < inputs.size(); i++) {
      bound = requireNonNull(bound.bind(inputs.get(i).template(), tuples.get(i)));
    }
    return bound;
  }

  public static boolean occurIn(Match match) {
    return match instanceof Match.Bind
        || (match instanceof Match.Has has
            && has.entries().values().stream().anyMatch(Variables::occurIn));
  }

  /** Adds the names of the variables in a match to {@code names}. */
  public static void collectNames(Match match, Set<String> names) {
    if (match instanceof Match.Bind bind) {
      names.add(bind.variable());
      collectNames(bind.match(), names);
    } else if (match instanceof Match.Has has) {
      has.entries().values().forEach(inner -> collectNames(inner, names));
    }
  }

  /** Returns a variable's value, or {@link Values#ABSENT}. */
  public @Nullable Object get(String variable) {
    for (Variables binding = this; binding.earlier != null; binding = binding.earlier) {
      if (binding.name.equals(variable)) {
        return binding.value;
      }
    }
    return Values.ABSENT;
  }

  /**
   * Adds what a template binds in a tuple that it matches. Returns null if a variable disagrees.
   */
  public @Nullable Variables bind(Template template, Tuple tuple) {
    Variables bound = this;
    for (int i = 0; template.hasVariables() && bound != null && i < template.arity(); i++) {
      bound = bound.bind(template.get(i), tuple.get(i));
    }
    return bound;
  }

  private @Nullable Variables bind(Match match, @Nullable Object field) {
    Variables bound = this;
    if (match instanceof Match.Bind bind) {
      Object known = get(bind.variable());
      if (Values.isAbsent(known)) {
        bound = new Variables(bind.variable(), field, this);
      } else if (!Values.equal(known, field)) {
        return null;
      }
      return bound.bind(bind.match(), field);
    } else if (match instanceof Match.Has has && field instanceof Map<?, ?> map) {
      for (var entry : has.entries().entrySet()) {
        bound = bound.bind(entry.getValue(), Values.lookUp(map, entry.getKey()));
        if (bound == null) {
          return null;
        }
      }
    }
    return bound;
  }

  /**
   * Returns the template with an equality in place of each bound variable, for an index to use. A
   * variable's own condition is dropped, so check what it finds against the original.
   */
  public Template narrow(Template template) {
    if (earlier == null || !template.hasVariables()) {
      return template;
    }
    Object[] fields = new Object[template.arity() + (template.isOpenEnded() ? 1 : 0)];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = narrow(template.get(i));
    }
    return Template.of(fields);
  }

  private Match narrow(Match match) {
    if (match instanceof Match.Bind bind) {
      Object known = get(bind.variable());
      return Values.isAbsent(known) ? narrow(bind.match()) : Match.eq(known);
    } else if (match instanceof Match.Has has && occurIn(has)) {
      Map<@Nullable Object, Match> narrowed = new LinkedHashMap<>();
      has.entries().forEach((key, inner) -> narrowed.put(key, narrow(inner)));
      return new Match.Has(narrowed);
    }
    return match;
  }
}
