package dev.dengon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TupleTest {
  @Test
  void nothingThatACallerDoesAfterwardsChangesIt() {
    byte[] bytes = {1};
    int[] numbers = {2};
    List<Object> list = new ArrayList<>(List.of(numbers));
    Map<String, Object> map = new HashMap<>(Map.of("list", list));
    Object[] fields = {bytes, map};
    Tuple tuple = Tuple.of(fields);

    bytes[0] = 9;
    numbers[0] = 9;
    list.add(9);
    map.clear();
    fields[0] = 9;
    tuple.getBytes(0)[0] = 9;

    assertThat(tuple).isEqualTo(Tuple.of(new byte[] {1}, Map.of("list", List.of(List.of(2)))));
    for (Runnable change :
        List.<Runnable>of(
            () -> tuple.fields().set(0, 9),
            () -> tuple.getMap(1).clear(),
            () -> tuple.getMap(1).replaceAll((_, _) -> 9),
            () -> ((List<?>) tuple.getMap(1).get("list")).clear())) {
      assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class);
    }
  }

  @Test
  void narrowerTypesBecomeTheFewThatTuplesHold() {
    UUID id = new UUID(1, 2);

    assertThat(
            Tuple.of((byte) 1, (short) 2, 3, 0.5f, 'c', TimeUnit.DAYS, id, Tuple.of(4), null)
                .fields())
        .containsExactly(1L, 2L, 3L, 0.5, "c", "DAYS", id.toString(), List.of(4L), null);
  }

  @Test
  void gettersConvertOnlyWhatLosesNothing() {
    Tuple tuple = Tuple.of(2.0, 1L << 40, 2.5, "2", null, 0x1p63);

    assertThat(tuple.getInt(0)).isEqualTo(2);
    assertThat(tuple.getDouble(1)).isEqualTo(0x1p40);
    assertRefused(
        () -> tuple.getInt(1), "field 1 holds the int 1099511627776, which is no Integer");
    assertRefused(() -> tuple.getLong(2), "field 2 holds the float 2.5");
    assertRefused(() -> tuple.getLong(3), "field 3 holds the string \"2\"");
    assertRefused(
        () -> tuple.get(3, UUID.class), "field 3 holds the string \"2\", which is no UUID");
    assertRefused(() -> tuple.getString(4), "field 4 holds null");
    assertRefused(() -> tuple.getLong(5), "which is no Long");
  }

  @Test
  void whatNoTupleCanHoldIsRefusedByName() {
    assertRefused(() -> Tuple.of(BigDecimal.ONE), "cannot hold a java.math.BigDecimal");
    assertRefused(() -> Tuple.of(List.of(Match.any())), "_ is not a value");
    assertRefused(() -> Tuple.of("a\uD83D"), "half of a surrogate pair at index 1");
    assertRefused(() -> new Extension(-1, Bytes.of(new byte[0])), "not -1");
  }

  @Test
  void aValueThatContainsItselfOrDoublesWithoutEndIsRefused() {
    List<Object> loop = new ArrayList<>();
    loop.add(List.of(loop));

    assertThatThrownBy(() -> Tuple.of(loop))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("nesting");
    assertThatThrownBy(
            () -> Stream.iterate(Tuple.of(1), inner -> Tuple.of(inner, inner)).limit(40).toList())
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("tuple-bytes");
  }

  @Test
  void knowsItsSizeAsMessagePackAndItsDepth() {
    Map<Object, Integer> sizes = new LinkedHashMap<>();
    sizes.putAll(
        Map.of(
            127,
            1,
            128,
            2,
            256,
            3,
            65_536,
            5,
            1L << 32,
            9,
            -32,
            1,
            -33,
            2,
            -129,
            3,
            Integer.MIN_VALUE,
            5,
            Long.MIN_VALUE,
            9));
    sizes.putAll(
        Map.of(
            "x".repeat(31),
            32,
            "x".repeat(32),
            34,
            "é中😀",
            10,
            new byte[256],
            259,
            new int[16],
            19,
            Map.of("a", 0.5),
            12,
            Instant.EPOCH,
            6,
            Instant.ofEpochMilli(1),
            10,
            Instant.MIN,
            15));

    sizes.forEach(
        (value, size) ->
            assertThat(Tuple.of(value).encodedSize()).as("%s", value).isEqualTo(1 + size));
    assertThat(Tuple.of(1).depth()).isZero();
    assertThat(Tuple.of(1, Map.of("a", List.of())).depth()).isEqualTo(2);
  }

  @Test
  void textThatOneLetterWidensWeighsWhatItTakesOnTheHeap() {
    String ascii = "x".repeat(10_000);
    assertThat(Tuple.of(ascii + "伝").weight()).isBetween(20_000L, 20_200L);
    assertThat(Tuple.of(ascii + "伝").encodedSize()).isEqualTo(10_007);
    assertThat(Tuple.of(ascii + "é").weight()).isBetween(10_000L, 10_200L);
    assertThat(Tuple.of("伝".repeat(10_000)).weight()).isBetween(30_000L, 30_200L);
  }

  @Test
  void printsShortAndWithoutControlCharacters() {
    assertThat(Tuple.of("a\"\n", 1.0, new byte[] {15}, Map.of("k", List.of(1))))
        .hasToString("(\"a\\\"\\u000a\", 1.0, 0x0f, {\"k\": [1]})");
    assertThat(Tuple.of("x".repeat(100_000), new byte[100_000], new int[100_000]).toString())
        .hasSizeLessThan(500);
  }

  private static void assertRefused(Runnable call, String cause) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
  }
}
