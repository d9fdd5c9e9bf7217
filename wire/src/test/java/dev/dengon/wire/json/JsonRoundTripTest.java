package dev.dengon.wire.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.value.Measure;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonRoundTripTest {
  private static final List<Object> AWKWARD =
      List.of(
          "",
          "$",
          "$map",
          "$bytes",
          "$type",
          "_",
          "1",
          "\"\\\n\0",
          "伝言 🫖",
          0L,
          Long.MIN_VALUE,
          Long.MAX_VALUE,
          0.0,
          -0.0,
          1.0,
          1e22,
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Instant.MIN,
          Instant.MAX,
          Instant.EPOCH,
          true,
          false);

  @Test
  void everyTupleComesBackWithItsTypesAndOrder() {
    for (int seed = 0; seed < 3000; seed++) {
      Tuple tuple = Tuple.copyOf(list(new SplittableRandom(seed), 3));
      String json = Json.format(tuple);
      assertThat(json).doesNotContain("\n", "\r");
      assertThat(exact(Json.parseTuple(json).fields()))
          .as("seed %d: %s", seed, json)
          .isEqualTo(exact(tuple.fields()));
    }
  }

  @Test
  void aPrintedTupleIsATemplateThatMatchesIt() {
    for (int seed = 0; seed < 1000; seed++) {
      Tuple tuple = Tuple.copyOf(list(new SplittableRandom(seed), 3));
      assertThat(Json.parseTemplate(Json.format(tuple)).matches(tuple))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  @Test
  void everyWriteComesBackWithItsOptions() {
    for (int seed = 0; seed < 300; seed++) {
      RandomGenerator random = new SplittableRandom(seed);
      WriteOptions options =
          new WriteOptions(
              random.nextBoolean() ? null : Duration.ofMillis(random.nextInt(1, Integer.MAX_VALUE)),
              Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(1_000_000)),
              random.nextBoolean() ? 0 : random.nextInt(),
              random.nextBoolean(),
              Duration.ZERO);
      Write write = new Write(Tuple.copyOf(list(random, 1)), options);
      assertThat(Json.parseWrite(Json.formatWrite(write)).writes())
          .as("seed %d", seed)
          .containsExactly(write);
    }
  }

  @Test
  void jacksonsLimitsAreNoTighterThanDengons() {
    Object deep = 1L;
    for (int i = 1; i < Measure.MAX_DEPTH; i++) {
      deep = Map.of(1L, deep);
    }
    Tuple tuple = Tuple.of(deep, "s".repeat(21_000_000), Map.of("k".repeat(60_000), 1));
    assertThat(Json.parseTuple(Json.format(tuple)).equals(tuple)).isTrue();
  }

  /** Tuples are equal by numeric value and in any order of keys; this form is not. */
  private static Object exact(Object value) {
    if (value instanceof Map<?, ?> map) {
      return List.of(
          "map",
          map.entrySet().stream()
              .map(e -> exact(Arrays.asList(e.getKey(), e.getValue())))
              .toList());
    } else if (value instanceof List<?> list) {
      return List.of("array", list.stream().map(JsonRoundTripTest::exact).toList());
    }
    return value;
  }

  private static List<Object> list(RandomGenerator random, int depth) {
    return Stream.generate(() -> value(random, depth)).limit(random.nextInt(5)).toList();
  }

  private static Object value(RandomGenerator random, int depth) {
    return switch (random.nextInt(depth > 0 ? 13 : 9)) {
      case 0 -> null;
      case 1, 2 -> AWKWARD.get(random.nextInt(AWKWARD.size()));
      case 3 -> random.nextLong() >> random.nextInt(64);
      case 4 -> Double.longBitsToDouble(random.nextLong());
      case 5 -> text(random);
      case 6 -> bytes(random);
      case 7 -> Instant.ofEpochSecond(random.nextLong() >> 20, random.nextInt(1_000_000_000));
      case 8 ->
          new Extension(
              random.nextBoolean() ? random.nextInt(128) : random.nextInt(-128, -1), bytes(random));
      case 9, 10 -> list(random, depth - 1);
      default -> map(random, depth - 1);
    };
  }

  private static Map<Object, Object> map(RandomGenerator random, int depth) {
    Map<Object, Object> map = new LinkedHashMap<>();
    Set<Tuple> keys = new HashSet<>();
    boolean plain = random.nextBoolean();
    for (int i = random.nextInt(4); i > 0; i--) {
      Object key = plain ? text(random) : value(random, depth);
      if (keys.add(Tuple.of(key))) {
        map.put(key, value(random, depth));
      }
    }
    return map;
  }

  private static String text(RandomGenerator random) {
    int[] letters =
        random
            .ints(random.nextInt(6), 0, random.nextBoolean() ? 0x80 : Character.MAX_CODE_POINT)
            .filter(letter -> Character.getType(letter) != Character.SURROGATE)
            .toArray();
    return new String(letters, 0, letters.length);
  }

  private static Bytes bytes(RandomGenerator random) {
    byte[] content = new byte[random.nextInt(100)];
    random.nextBytes(content);
    return Bytes.of(content);
  }
}
