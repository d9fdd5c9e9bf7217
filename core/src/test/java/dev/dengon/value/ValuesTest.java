package dev.dengon.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Bytes;
import dev.dengon.Match;
import dev.dengon.Tuple;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void mixedNumbersCompareAsExactDecimalsDo() {
    List<Number> numbers =
        new ArrayList<>(
            List.of(
                -0.0,
                0.5,
                -0.5,
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY));
    for (long centre : new long[] {0, 1L << 32, 1L << 53, -1L << 53, Long.MAX_VALUE}) {
      for (long offset = -2; offset <= 2; offset++) {
        double near = (double) (centre + offset);
        numbers.addAll(List.of(centre + offset, near, Math.nextUp(near), Math.nextDown(near)));
      }
    }

    for (Number a : numbers) {
      for (Number b : numbers) {
        assertOrdered(a, b, exactly(a).compareTo(exactly(b)));
      }
    }
  }

  @Test
  void stringsCompareAsTheirUtf8Does() {
    Random random = new Random(0);
    List<String> pieces = List.of("\0", "a", "b", "\u007f", "é", "\uFFFD", "😀", "😁", "aaaaaaaa");
    Supplier<String> strings =
        () ->
            random
                .ints(random.nextInt(4), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());

    for (int i = 0; i < 10_000; i++) {
      String a = strings.get();
      String b = strings.get();
      assertOrdered(a, b, Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8)));
    }
  }

  @Test
  void timestampsAndBytesCompareInTheirNaturalOrder() {
    for (List<?> rising :
        List.of(
            List.of(
                Instant.MIN,
                Instant.ofEpochSecond(-1, 999_999_999),
                Instant.EPOCH,
                Instant.ofEpochSecond(0, 1),
                Instant.MAX),
            Stream.of(
                    new byte[0],
                    new byte[] {0},
                    new byte[] {0, 0},
                    new byte[] {127},
                    new byte[] {-128})
                .map(Bytes::of)
                .toList())) {
      for (Object a : rising) {
        rising.forEach(b -> assertOrdered(a, b, rising.indexOf(a) - rising.indexOf(b)));
      }
    }
  }

  @Test
  void notANumberEqualsOnlyItselfAndLiesInNoRange() {
    Tuple otherBits = Tuple.of(Double.longBitsToDouble(0xFFF8000000000001L));

    assertThat(Tuple.of(Double.NaN))
        .isEqualTo(otherBits)
        .hasSameHashCodeAs(otherBits)
        .isNotEqualTo(Tuple.of(0));
    assertThat(
            Match.between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY).matches(Double.NaN))
        .isFalse();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Match.atLeast(Double.NaN))
        .withMessageContaining("NaN");
  }

  @Test
  void numbersCountByValueInsideListsAndMapsOfAnySize() {
    for (int size : new int[] {1, 8, 9, 100}) {
      Map<Object, Object> integers = new LinkedHashMap<>();
      LinkedHashMap<Object, Object> floats = new LinkedHashMap<>();
      for (int i = 0; i < size; i++) {
        integers.put(i, List.of(i));
        floats.putFirst((double) i, new double[] {i});
      }

      assertThat(Tuple.of(integers))
          .isEqualTo(Tuple.of(floats))
          .hasSameHashCodeAs(Tuple.of(floats));
      assertThat(Tuple.of(floats).getMap(0).get(0)).isEqualTo(List.of(0.0));
      integers.put(0.0, "again");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Tuple.of(integers))
          .withMessage("a map has the key 0.0 twice");
    }
  }

  @Test
  void aMissingKeyDiffersFromANullValue() {
    assertThat(Tuple.of(Collections.singletonMap("a", null)))
        .isNotEqualTo(Tuple.of(Collections.singletonMap("b", null)));
  }

  @Test
  void sumsStayIntegersOrRefuseToOverflow() {
    assertThat(Values.add(1L << 53, 1L)).isEqualTo((1L << 53) + 1);
    assertThat(Values.add(1L, 0.5)).isEqualTo(1.5);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.add(Long.MAX_VALUE, 1L))
        .withMessageContaining("64-bit");
  }

  private static void assertOrdered(Object a, Object b, int expected) {
    String pair = a + " and " + b;
    assertThat(Integer.signum(Ordering.compare(a, b))).as(pair).isEqualTo(Integer.signum(expected));
    assertThat(Values.equal(a, b)).as(pair).isEqualTo(expected == 0);
    assertThat(Long.compare(Ordering.abbreviate(a), Ordering.abbreviate(b)))
        .as(pair)
        .isIn(0, Integer.signum(expected));
    if (expected == 0) {
      assertThat(Values.hash(a)).as(pair).isEqualTo(Values.hash(b));
    }
  }

  private static BigDecimal exactly(Number number) {
    double value = number.doubleValue();
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : Double.isInfinite(value)
            ? new BigDecimal(value > 0 ? "1e999" : "-1e999")
            : new BigDecimal(value);
  }
}
