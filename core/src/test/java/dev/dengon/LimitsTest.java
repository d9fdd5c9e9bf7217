package dev.dengon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Limits.Limit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LimitsTest {
  @Test
  void aLimitIsSetByNameWithASuffixAndLeavesTheOriginalAlone() {
    Map.of("1000", 1000L, "64m", 64L << 20, " 2 KiB ", 2048L, "3GB", 3L << 30)
        .forEach(
            (text, bytes) ->
                assertThat(Limits.DEFAULT.with("Memory", text).get(Limit.MEMORY)).isEqualTo(bytes));
    assertThat(Limits.DEFAULT.with("tuple-bytes", "1k").get(Limit.TUPLE_BYTES)).isEqualTo(1024);
    assertThat(Limits.DEFAULT.get(Limit.TUPLE_BYTES)).isEqualTo(16 << 20);
  }

  @Test
  void badSettingsAreRefusedByName() {
    for (String value : List.of("0", "-1", "lots", "", "1.5m", "999999999999999999g")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Limits.DEFAULT.with("memory", value))
          .withMessageContaining("the limit memory");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Limits.DEFAULT.with("memroy", "1"))
        .withMessageContainingAll("\"memroy\"", "tuple-bytes");
  }

  @Test
  void aTemplateHasNoMoreVariablesThanItMayHaveFields() {
    Template template =
        Template.of(
            Match.bind("all", Match.has(Map.of("a", Match.bind("a"), "b", Match.bind("b")))));
    try (Space space = Space.open("mem:?fields=2")) {
      assertThatThrownBy(() -> space.count(template))
          .hasMessage("3 variables in a template is past the limit fields=2");
    }
  }

  @Test
  void templatesAreHeldToTheLimitsOfTuples() {
    String text = "x".repeat(60);
    try (Space space = Space.open("mem:?tuple-bytes=100&nesting=1")) {
      Tuple largest = Tuple.of(text, List.of("y".repeat(34)));
      space.write(largest);
      assertThat(space.count(Template.exactly(largest))).isOne();
      assertThat(space.count(Template.of(Match.oneOf(text), Match.oneOf(List.of())))).isZero();

      for (Object match :
          List.of(
              text,
              Match.atLeast(text),
              Match.oneOf(text),
              Match.regex(text),
              Match.subject(text),
              Match.has(text, 1),
              Match.bind("x", text))) {
        assertThatThrownBy(() -> space.count(Template.of(text, match)))
            .isInstanceOf(LimitException.class)
            .hasMessageContaining("tuple-bytes=100");
      }
      for (Object match :
          List.of(List.of(List.of()), Match.has("a", Match.has("b", Match.any())))) {
        assertThatThrownBy(() -> space.count(Template.of(match)))
            .isInstanceOf(LimitException.class)
            .hasMessageContaining("nesting=1");
      }
    }
  }
}
