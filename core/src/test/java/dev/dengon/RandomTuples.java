package dev.dengon;

import dev.dengon.value.Ordering;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Seeded tuples, and templates of every kind that have a fair chance of matching them. */
public final class RandomTuples {
  private static final List<String> TAGS = List.of("a", "b", "c");

  private final Random random;
  private final int spread;

  /** The larger the spread, the more distinct values there are. */
  public RandomTuples(Random random, int spread) {
    this.random = random;
    this.spread = spread;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public Tuple tuple() {
    return switch (random.nextInt(10)) {
      case 0 -> Tuple.of(pick(TAGS), number());
      case 1 -> Tuple.of(pick(TAGS), number(), value(), number());
      default -> Tuple.of(pick(TAGS), number(), value());
    };
  }

  private Object number() {
    int number = random.nextInt(spread);
    return switch (random.nextInt(12)) {
      case 0 -> (Object) (double) number;
      case 1 -> (Object) (number + 0.5);
      default -> (Object) (long) number;
    };
  }

  private Object value() {
    int number = random.nextInt(spread);
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> "topic.long." + number + (random.nextBoolean() ? "" : "." + pick(TAGS));
      case 3, 4 -> Map.of(pick(TAGS), number());
      case 5 -> new TreeMap<>(Map.of("a", number(), "in", Map.of("b", number())));
      case 6 -> Instant.ofEpochMilli(number);
      case 7 ->
          pick(
              Arrays.asList(
                  null, true, Double.NaN, -0.0, List.of(number), new byte[] {(byte) number}));
      case 8 ->
          pick(
              List.<Object>of(
                  (1L << 53) + number, 0x1p53 + number, Long.MAX_VALUE - number, 0x1p63));
      default -> number();
    };
  }

  /** Returns a template that mostly matches the tuple. */
  public Template templateNear(Tuple tuple) {
    List<Object> fields = new ArrayList<>();
    fields.add(random.nextInt(6) > 0 ? tuple.get(0) : Match.any());
    for (int i = 1; i < tuple.size(); i++) {
      if (random.nextInt(8) == 0) {
        fields.add(Match.rest());
        break;
      }
      fields.add(random.nextInt(3) == 0 ? Match.any() : matchNear(tuple.get(i)));
    }
    return Template.of(fields.toArray());
  }

  private Match matchNear(Object value) {
    Match match = conditionNear(value);
    return random.nextInt(6) > 0 ? match : Match.bind(pick(List.of("x", "y")), match);
  }

  private Match conditionNear(Object value) {
    int choice = random.nextInt(12);
    if (choice < 3) {
      return Match.eq(value);
    } else if (choice == 3) {
      return Match.type(ValueType.of(value));
    } else if (choice == 4) {
      return Match.oneOf(value, number());
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Match> entries = new LinkedHashMap<>();
      map.forEach(
          (key, inner) -> {
            if (random.nextInt(4) > 0) {
              entries.put(key, matchNear(inner));
            }
          });
      return Match.has(entries);
    } else if (value instanceof String text && choice < 10) {
      return choice == 5 ? Match.regex(text.substring(text.length() - 1) + "$") : subjectNear(text);
    } else if (Ordering.kind(value) == Ordering.NONE) {
      return Match.any();
    }
    Object high =
        value instanceof Number number
            ? (Object) (number.doubleValue() + random.nextInt(4))
            : value;
    int bounds = random.nextInt(4);
    return new Match.Range(
        bounds == 0 ? null : value,
        random.nextInt(4) > 0,
        bounds == 1 ? null : high,
        random.nextInt(4) > 0);
  }

  private Match subjectNear(String subject) {
    List<String> words = new ArrayList<>(List.of(subject.split("\\.", -1)));
    words.replaceAll(word -> random.nextInt(4) == 0 ? "*" : word);
    if (random.nextInt(3) == 0) {
      words.set(words.size() - 1, ">");
    }
    return new Match.Subject(words);
  }
}
