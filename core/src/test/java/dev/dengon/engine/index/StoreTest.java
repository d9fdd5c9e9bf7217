package dev.dengon.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Match;
import dev.dengon.RandomTuples;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoreTest {
  private static final int SIZE = 10_000;

  @Test
  void answersAsAScanWouldWhileIndexesComeAndGo() {
    for (int seed = 0; seed < 6; seed++) {
      String label = "seed " + seed + ", %s";
      Random random = new Random(seed);
      RandomTuples tuples = new RandomTuples(random, seed < 2 ? 5 : 100);
      Churn churn = new Churn(random, 3);
      Store<Item> store = new Store<>(seed % 2 == 0 ? 2 : 64);
      churn.run(
          1500,
          tuples::tuple,
          store::add,
          store::remove,
          8,
          () -> {
            Template template = tuples.templateNear(tuples.tuple());
            List<Item> expected = churn.matches(template);
            assertThat(store.first(template))
                .as(label, template)
                .isSameAs(expected.isEmpty() ? null : expected.getFirst());
            assertThat(store.matching(template).toList()).as(label, template).isEqualTo(expected);
          });
      assertThat(store.indexCount())
          .as(label, "indexes")
          .isBetween(seed % 2 == 0 ? 4 : 9, seed % 2 == 0 ? 8 : 256);
    }
  }

  @Test
  void eachKindOfIndexYieldsEveryMatchInOrder() {
    Random random = new Random(0);
    RandomTuples tuples = new RandomTuples(random, 6);
    Map<Shape, Index> indexes = new LinkedHashMap<>();
    List<Template> templates =
        Stream.generate(() -> tuples.templateNear(tuples.tuple())).limit(300).toList();
    templates.forEach(
        template ->
            Shape.idealFor(template).forEach(shape -> indexes.computeIfAbsent(shape, Index::of)));
    assertThat(indexes.keySet()).extracting(Shape::kind).contains(Shape.Kind.values());

    Churn churn = new Churn(random, 3);
    churn.run(
        600,
        tuples::tuple,
        item -> indexes.values().forEach(index -> index.add(item)),
        item -> indexes.values().forEach(index -> index.remove(item)),
        400,
        () -> {
          for (Template template : templates) {
            List<Item> expected = churn.matches(template);
            for (Index index : indexes.values()) {
              for (Cursor<Item> cursor : index.candidates(template)) {
                assertThat(cursor.filter(item -> template.matches(item.tuple)).toList())
                    .as("%s in %s", template, index.shape)
                    .isEqualTo(expected);
              }
            }
          }
        });
  }

  @Test
  void noLookupScansOnceItsShapeHasRecurred() {
    Store<Item> store = filled(16);
    List<java.util.function.IntFunction<Template>> lookups =
        List.of(
            i -> Template.of("row", i, Match.rest()),
            i -> where(5, "name" + i),
            i -> where(1, Match.between(i, i + 0.5)),
            i -> where(1, Match.atLeast(i)),
            i -> where(5, Match.between("name" + i, "name" + i)),
            i -> where(4, Match.subject("news." + i + ".*")),
            i -> where(4, Match.subject("*." + i + ".>")),
            i -> where(6, Match.has("id", i)),
            i -> where(6, Match.has("key" + i, Match.any())),
            i -> where(6, Match.has("id", Match.atLeast(i))),
            i -> where(6, Match.has("inner", Match.has("id", i))),
            i -> Template.of("row", Match.any(), i / 100, i % 100, Match.rest()),
            i ->
                Template.of(
                    "row", Match.bind("id", Match.atLeast(i)), Match.any(), i % 100, Match.rest()));
    for (var lookup : lookups) {
      IntStream.range(SIZE - 800, SIZE).forEach(i -> store.first(lookup.apply(i)));
      long before = store.wasted();

      for (int i = 0; i < SIZE; i += 7) {
        assertThat(store.first(lookup.apply(i)).id).as("%s", lookup.apply(i)).isEqualTo(i);
      }
      assertThat(store.first(lookup.apply(2 * SIZE))).isNull();

      assertThat(store.wasted()).as("%s", lookup.apply(0)).isEqualTo(before);
    }
  }

  @Test
  void aHugeTemplateIsIndexedOnABoundedPartOfIt() {
    Map<Integer, Match> ranges = new HashMap<>();
    IntStream.range(0, 1000).forEach(key -> ranges.put(key, Match.atLeast(0)));

    assertThat(
            Shape.idealFor(Template.of(Match.subject("a.".repeat(1000) + "a"), Match.has(ranges))))
        .hasSizeLessThan(50)
        .allMatch(shape -> shape.equalities().size() < 50);
  }

  @Test
  void aOneOffScanBuildsNoIndex() {
    Store<Item> store = filled(16);

    assertThat(store.first(where(1, -1))).isNull();

    assertThat(store.wasted()).isGreaterThanOrEqualTo(SIZE);
    assertThat(store.indexCount()).isZero();
  }

  @Test
  void anIndexThatNobodyUsesIsDroppedAndComesBackWhenWanted() {
    Store<Item> store = new Store<>(16);
    ArrayDeque<Item> items = new ArrayDeque<>();
    for (int id = 0; id < 110_000; id++) {
      items.add(new Item(id, 0, Tuple.of("row", id)));
      store.add(items.getLast());
      if (id >= 100) {
        store.remove(items.removeFirst());
      }
      if (id >= 100 && id < 110) {
        assertThat(store.first(Template.of("row", id))).isSameAs(items.getLast());
      } else if (id == 110) {
        assertThat(store.indexCount()).isOne();
      }
    }
    assertThat(store.indexCount()).isZero();

    items.forEach(item -> assertThat(store.first(Template.exactly(item.tuple))).isSameAs(item));
    assertThat(store.indexCount()).isOne();
  }

  private static Store<Item> filled(int maxIndexes) {
    Store<Item> store = new Store<>(maxIndexes);
    for (int i = 0; i < SIZE; i++) {
      store.add(
          new Item(
              i,
              0,
              Tuple.of(
                  "row",
                  i,
                  i / 100,
                  i % 100,
                  "news." + i + ".books",
                  "name" + i,
                  Map.of("id", i, "key" + i, true, "inner", Map.of("id", i)))));
    }
    return store;
  }

  private static Template where(int field, Object match) {
    Object[] fields = new Object[7];
    Arrays.fill(fields, Match.any());
    fields[0] = "row";
    fields[field] = match;
    return Template.of(fields);
  }
}
