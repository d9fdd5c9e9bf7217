package dev.dengon;

import static dev.dengon.Match.any;
import static dev.dengon.Match.bind;
import static dev.dengon.Match.has;
import static dev.dengon.Match.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TemplateTest {
  private static final List<Object> VALUES =
      Tuple.of(
              null,
              true,
              1,
              1.0,
              2.5,
              "1",
              "b",
              new byte[] {1},
              Instant.EPOCH,
              List.of(1),
              Map.of("k", 1))
          .fields();

  @Test
  void eachMatchAcceptsItsOwnValuesAndNoOthers() {
    assertThat(accepted(any())).isEqualTo(VALUES);
    assertThat(accepted(1)).containsExactly(1L, 1.0);
    assertThat(accepted(Match.eq(null))).containsExactly((Object) null);
    assertThat(accepted(Integer.class)).containsExactly(1L);
    assertThat(accepted(double.class)).containsExactly(1.0, 2.5);
    assertThat(accepted(Number.class)).containsExactly(1L, 1.0, 2.5);
    assertThat(accepted(Match.between(1, 2.5))).containsExactly(1L, 1.0, 2.5);
    assertThat(accepted(Match.above(1))).containsExactly(2.5);
    assertThat(accepted(Match.below("b"))).containsExactly("1");
    assertThat(accepted(Match.atMost(Instant.EPOCH))).containsExactly(Instant.EPOCH);
    assertThat(accepted(Match.oneOf(null, 2.5f, "b"))).containsExactly(null, 2.5, "b");
    assertThat(accepted(Match.regex("1"))).containsExactly("1");
    assertThat(accepted(has("k", Match.atLeast(1.0)))).containsExactly(Map.of("k", 1L));
    assertThat(accepted(has("missing", any()))).isEmpty();
    assertThat(accepted(bind("x", String.class))).containsExactly("1", "b");
  }

  @Test
  void lengthsMustAgreeUnlessItEndsInRest() {
    List<Tuple> tuples = List.of(Tuple.of(), Tuple.of("a"), Tuple.of("a", 1), Tuple.of("b", 1));

    assertThat(tuples).filteredOn(Template.of("a")::matches).containsExactly(Tuple.of("a"));
    assertThat(tuples)
        .filteredOn(Template.of("a", rest())::matches)
        .isEqualTo(tuples.subList(1, 3));
    assertThat(tuples).allMatch(Template.all()::matches);
  }

  @Test
  void aVariableIsEqualWhereverItRecurs() {
    Template template = Template.of(bind("x"), has("k", bind("x")));

    assertThat(template.matches(Tuple.of(1, Map.of("k", 1.0)))).isTrue();
    assertThat(template.matches(Tuple.of(1, Map.of("k", 2)))).isFalse();
    assertThat(template.matches(Tuple.of(null, Map.of("k", 2)))).isFalse();
  }

  @Test
  void subjectsAgreeWithTheExpressionThatSpellsThemOut() {
    List<String> subjects = joined(List.of("a", "b", "ab", ""), 4);
    List<String> patterns = new ArrayList<>(joined(List.of("a", "ab", "*"), 3));
    patterns.addAll(patterns.stream().map(pattern -> pattern + ".>").toList());
    patterns.add(">");

    for (String pattern : patterns) {
      String expression = pattern.replace(".", "\\.").replace("*", "[^.]+").replace(">", ".+");
      assertThat(subjects.stream().filter(Match.subject(pattern)::matches).toList())
          .as(pattern)
          .isEqualTo(subjects.stream().filter(subject -> subject.matches(expression)).toList());
    }
  }

  @Test
  void mistakesAreRefusedWithTheirCause() {
    Map.<String, Supplier<Object>>of(
            "use any() to match anything, or eq(null)", () -> Template.of("job", null),
            "rest() can only be the last", () -> Template.of(rest(), 1),
            "last field of a template", () -> has("k", rest()),
            "bounds must be of one kind", () -> Match.between(1, "z"),
            "a range's bound is a number", () -> Match.atLeast(true),
            "bad subject \"a.>.b\"", () -> Match.subject("a.>.b"),
            "bad subject \"a..b\"", () -> Match.subject("a..b"),
            "cannot hold another variable", () -> bind("x", bind("y")),
            "to match anything use any()", () -> Template.of(Object.class))
        .forEach(
            (cause, mistake) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(mistake::get)
                    .withMessageContaining(cause));
  }

  @Test
  void everyTupleMatchesItsExactTemplate() {
    RandomTuples tuples = new RandomTuples(new Random(0), 3);
    for (int i = 0; i < 2000; i++) {
      Tuple a = tuples.tuple();
      Tuple b = tuples.tuple();
      assertThat(Template.exactly(a).matches(Tuple.copyOf(a.fields()))).as("%s", a).isTrue();
      assertThat(Template.exactly(a).matches(b)).as("%s and %s", a, b).isEqualTo(a.equals(b));
    }
  }

  private static List<Object> accepted(Object match) {
    return VALUES.stream()
        .filter(value -> Template.of(match).matches(Tuple.of(new Object[] {value})))
        .toList();
  }

  /** Returns every dotted string of up to so many of the words. */
  private static List<String> joined(List<String> words, int most) {
    return most == 1
        ? words
        : Stream.concat(
                words.stream(),
                joined(words, most - 1).stream()
                    .flatMap(start -> words.stream().map(word -> start + "." + word)))
            .toList();
  }
}
