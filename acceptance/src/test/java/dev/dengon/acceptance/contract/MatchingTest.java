package dev.dengon.acceptance.contract;

import static dev.dengon.Match.above;
import static dev.dengon.Match.any;
import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.atMost;
import static dev.dengon.Match.below;
import static dev.dengon.Match.between;
import static dev.dengon.Match.bind;
import static dev.dengon.Match.eq;
import static dev.dengon.Match.has;
import static dev.dengon.Match.oneOf;
import static dev.dengon.Match.regex;
import static dev.dengon.Match.rest;
import static dev.dengon.Match.subject;
import static dev.dengon.Match.type;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Limits.Limit;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatchingTest extends Contract {
  /** A match with values that it accepts and values that it does not. */
  private record Case(Object match, List<?> accepted, List<?> rejected) {}

  private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

  private static List<Object> list(Object... values) {
    return Arrays.asList(values);
  }

  private static Bytes bytes(int value) {
    return Bytes.of(new byte[] {(byte) value});
  }

  private static List<Case> cases() {
    return List.of(
        new Case("a", list("a"), list("A", "a ", bytes('a'), null)),
        new Case(0, list(0, 0.0, -0.0), list(false, "0", null)),
        new Case(eq(null), list((Object) null), list(0, "", false)),
        new Case(List.of(1, "a"), list(list(1.0, "a")), list(list("a", 1), list(1))),
        new Case(any(), list(null, 1, "a", List.of()), list()),
        new Case(String.class, list("", "a"), list(1, null, bytes('a'))),
        new Case(Long.class, list(1, Long.MAX_VALUE), list(1.0, "1")),
        new Case(Integer.class, list(1, Long.MAX_VALUE), list(1.0)),
        new Case(Double.class, list(1.0, Double.NaN), list(1)),
        new Case(Number.class, list(1, 1.5), list("1", NOON)),
        new Case(Boolean.class, list(true, false), list(0, null)),
        new Case(byte[].class, list(bytes(1)), list("a", new Extension(1, bytes(1)))),
        new Case(Instant.class, list(NOON), list(1)),
        new Case(Extension.class, list(new Extension(1, bytes(1))), list(NOON, bytes(1))),
        new Case(List.class, list(List.of(), List.of(1)), list(Map.of())),
        new Case(Map.class, list(Map.of()), list(List.of(), null)),
        new Case(type(ValueType.NULL), list((Object) null), list(0)),
        new Case(between(2, 5), list(5, 2, 3.5), list(1.99, 6, "3", null, Double.NaN)),
        new Case(between(5, 2), list(), list(2, 3, 5)),
        new Case(atLeast(2), list(Double.POSITIVE_INFINITY, 2.0), list(1, "a", Double.NaN)),
        new Case(above(2), list(3, 2.01), list(2, 2.0, NOON)),
        new Case(atMost(2.5), list(2.5, Long.MIN_VALUE), list(3, null, false)),
        new Case(below(0), list(-1, -0.1), list(0, -0.0, "")),
        new Case(new Match.Range(2, true, 5, false), list(4.9, 2), list(5, 1)),
        new Case(between("b", "d"), list("d", "b", "cz"), list("a", "da", "B", 1)),
        new Case(above("\uFFFD"), list("😀"), list("伝")),
        new Case(below(NOON), list(NOON.minusNanos(1), Instant.MIN), list(NOON, 0)),
        new Case(above(bytes(127)), list(bytes(255), bytes(128)), list(bytes(1), "\u00ff")),
        new Case(oneOf("a", 2, null), list(null, 2.0, "a"), list("b", "2")),
        new Case(oneOf(1, 1.0, 1), list(1), list(2)),
        new Case(oneOf(), list(), list(1, null)),
        new Case(regex("^a.c$"), list("abc", "a😀c"), list("abcd", 1, null)),
        new Case(regex("b+"), list("abba"), list("aa", bytes('b'))),
        new Case(regex("^(a+)+$"), list("aa"), list("a".repeat(100) + "!")),
        new Case(subject("a.b"), list("a.b"), list("a", "a.b.c", "a.b.", "axb")),
        new Case(subject("a.*.c"), list("a.b.c", "a.*.c"), list("a.c", "a..c", "a.b.b.c", 1)),
        new Case(subject("*.b"), list("z.b", "a.b"), list("b", ".b", "a.c")),
        new Case(subject("a.>"), list("a.b.c", "a.b"), list("a", "a.", "ab.c", "b.a")),
        new Case(subject(">"), list("a", "a.b"), list("", 1)),
        new Case(
            has(Map.of("lang", "en", "size", below(9))),
            list(Map.of("lang", "en", "size", 8, "more", 1), Map.of("lang", "en", "size", 0.5)),
            list(Map.of("lang", "en"), Map.of("lang", "en", "size", 9), "en", null)),
        new Case(has(Map.of()), list(Map.of(), Map.of(1, 2)), list(List.of())),
        new Case(has(1, "a"), list(Map.of(1.0, "a"), Map.of(1, "a")), list(Map.of("1", "a"))),
        new Case(
            has("k", eq(null)), list(Collections.singletonMap("k", null)), list(Map.of("j", 1))),
        new Case(has("k", any()), list(Collections.singletonMap("k", null)), list(Map.of())),
        new Case(
            has("k", has("j", subject("a.*"))),
            list(Map.of("k", Map.of("j", "a.b"))),
            list(Map.of("j", "a.b"), Map.of("k", "a.b"))),
        new Case(bind("x"), list(1, null), list()),
        new Case(bind("x", atLeast(2)), list(2), list(1, "a")));
  }

  private static List<Tuple> tuples(List<?> values) {
    return values.stream().map(value -> Tuple.of("v", value)).toList();
  }

  @Test
  void storedTuplesAreFoundByEveryKindOfMatch() {
    for (Case example : cases()) {
      Template template = Template.of("v", example.match());
      List<Tuple> accepted = tuples(example.accepted());
      // Enough copies that an index is worth making, whatever the threshold.
      nCopies(100, tuples(example.rejected())).forEach(space::writeAll);
      space.writeAll(accepted);

      assertThat(other.count(template)).as("%s", template).isEqualTo(accepted.size());
      assertThat(other.readAll(template)).as("%s", template).isEqualTo(accepted);
      assertThat(other.tryRead(template)).isEqualTo(accepted.stream().findFirst());
      assertThat(other.takeAll(template)).as("%s", template).isEqualTo(accepted);
      assertThat(other.clear(Template.all())).isEqualTo(100L * example.rejected().size());
    }
  }

  @Test
  void waitersAreWokenByEveryKindOfMatch() {
    for (Case example : cases()) {
      Template template = Template.of("v", example.match());
      List<Tuple> accepted = tuples(example.accepted());
      var takes = accepted.stream().map(_ -> other.async().take(template)).toList();
      awaitWaiters(space, takes.size());

      space.writeAll(tuples(example.rejected()));
      accepted.forEach(space::write);

      assertThat(takes).map(Call::resultOf).as("%s", template).isEqualTo(accepted);
      assertThat(space.takeAll(Template.all())).isEqualTo(tuples(example.rejected()));
    }
  }

  @Test
  void lengthsMustAgreeUnlessTheTemplateEndsInRest() {
    List<Tuple> tuples = List.of(Tuple.of("a", 1, 2), Tuple.of("a"), Tuple.of("a", 1));
    space.writeAll(tuples);
    space.write(Tuple.of("b", 1));

    assertThat(other.readAll(Template.of("a", any()))).containsExactly(Tuple.of("a", 1));
    assertThat(other.readAll(Template.of("a", rest()))).isEqualTo(tuples);
    assertThat(other.count(Template.of("a", any(), rest()))).isEqualTo(2);
  }

  @Test
  void anOpenEndedWaiterIsWokenByATupleOfANewLength() {
    Call<Tuple> take = blocked(() -> space.take(Template.of(any(), "a", rest())));

    other.write(Tuple.of("a"));
    other.write(Tuple.of(1, "a", 2, 3, 4));

    assertThat(take.result()).isEqualTo(Tuple.of(1, "a", 2, 3, 4));
  }

  @Test
  void aVariableIsEqualWhereverItRecurs() {
    Tuple agreeing = Tuple.of(2, 2.0, Map.of("k", 2));
    space.writeAll(List.of(Tuple.of(1, 2, Map.of("k", 1)), Tuple.of(1, 1, Map.of("k", 2))));
    space.write(agreeing);

    assertThat(other.readAll(Template.of(bind("x"), bind("x"), has("k", bind("x")))))
        .containsExactly(agreeing);
  }

  @Test
  void resultsDoNotDependOnHowManyIndexesAreAllowed() throws IOException {
    limit(Limit.INDEXES, 1);
    List<Tuple> tuples =
        IntStream.range(0, 600)
            .mapToObj(i -> Tuple.of(i % 7, i % 50, "s." + i % 11, Map.of("k", i % 13)))
            .toList();
    space.writeAll(tuples);

    for (Template template :
        List.of(
            Template.of(3, any(), any(), any()),
            Template.of(any(), between(10, 12), any(), any()),
            Template.of(any(), any(), subject("*.4"), any()),
            Template.of(any(), any(), any(), has("k", 5)),
            Template.of(oneOf(1, 2), below(9), rest()))) {
      assertThat(other.readAll(template))
          .isNotEmpty()
          .isEqualTo(tuples.stream().filter(template::matches).toList());
    }
  }
}
