package dev.dengon.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Tuple;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ItemListTest {
  @Test
  void agreesWithASortedSetWhileChunksSplitAndMerge() {
    for (int seed = 0; seed < 24; seed++) {
      String label = "seed " + seed;
      Churn churn = new Churn(new Random(seed), List.of(1, 3, 500).get(seed % 3));
      ItemList list = new ItemList();
      churn.run(
          seed < 12 ? 150 : 3000,
          Tuple::of,
          list::add,
          item -> {
            assertThat(list.find(item.priority, item.id)).as(label).isSameAs(item);
            list.remove(item);
            assertThat(list.find(item.priority, item.id)).as(label).isNull();
          },
          seed < 12 ? 1 : 100,
          () -> {
            assertThat(list.cursor().toList()).as(label).isEqualTo(List.copyOf(churn.expected));
            assertThat(list.size()).as(label).isEqualTo(churn.expected.size());
            assertThat(list.first())
                .as(label)
                .isSameAs(churn.expected.isEmpty() ? null : churn.expected.getFirst());
          });
    }
  }
}
