package dev.dengon.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.value.Ordering;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SortedIndexTest {
  @Test
  void findsRandomNumbersInATreeOfThreeLevels() {
    check(
        12_000,
        random ->
            random.nextBoolean()
                ? (Object) random.nextInt(5000)
                : (Object) (random.nextInt(10_000) / 2.0));
  }

  @Test
  void findsRisingAndFallingValues() {
    AtomicLong counter = new AtomicLong();
    check(5000, _ -> Instant.ofEpochMilli(counter.incrementAndGet()));
    check(5000, _ -> counter.decrementAndGet());
  }

  @Test
  void findsAFewValuesThatRecurOften() {
    List<Object> values =
        List.of(
            0,
            -0.0,
            1,
            Double.NEGATIVE_INFINITY,
            "",
            "\0",
            "é",
            "\uD83D\uDE00",
            "\uFFFD",
            new byte[0],
            new byte[] {-1});
    check(3000, random -> values.get(random.nextInt(values.size())));
  }

  @Test
  void tellsApartValuesWhoseAbbreviationsAreEqual() {
    check(3000, random -> "a long shared prefix " + random.nextInt(500));
    check(
        3000,
        random ->
            random.nextBoolean()
                ? (Object) ((1L << 53) + random.nextInt(40) - 20)
                : (Object) (0x1p53 + random.nextInt(40) - 20));
    check(
        3000,
        random ->
            random.nextInt(9) > 0
                ? (Object) (Long.MAX_VALUE - random.nextInt(2000))
                : (Object) 0x1p63);
  }

  /** With no hash collision between the groups, a cursor yields the matches and nothing else. */
  private static void check(int size, Function<Random, Object> values) {
    for (int seed = 0; seed < 2; seed++) {
      String label = "seed " + seed + ", %s";
      Random random = new Random(seed);
      Churn churn = new Churn(random, 1 + 4 * seed);
      Index index = Index.of(Shape.idealFor(Template.of(0, Match.atLeast(0))).getFirst());
      churn.run(
          size,
          () -> Tuple.of(random.nextInt(2), values.apply(random)),
          index::add,
          index::remove,
          size / 20,
          () -> {
            Object low = churn.expected.isEmpty() ? 0L : churn.someItem().tuple.get(1);
            Object other = churn.expected.isEmpty() ? 0L : churn.someItem().tuple.get(1);
            Object high = Ordering.kind(low) == Ordering.kind(other) ? other : low;
            for (Match range :
                List.of(
                    new Match.Range(low, random.nextBoolean(), high, random.nextBoolean()),
                    Match.between(low, low),
                    Match.above(low),
                    Match.below(high))) {
              Template template = Template.of(random.nextInt(2), range);
              assertThat(index.candidates(template).getFirst().toList())
                  .as(label, template)
                  .isEqualTo(churn.matches(template));
            }
          });
    }
  }
}
