package dev.dengon.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntTableTest {
  @Test
  void agreesWithAHashMapWhileGrowingAndShrinking() {
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      int shift = 4 * seed / 2;
      IntTable<Integer> table = new IntTable<>();
      Map<Integer, Integer> expected = new HashMap<>();
      for (int step = 0; step < 40_000; step++) {
        int key = (random.nextInt(2000) - 1000) << shift;
        int slot = table.slotOf(key);
        assertThat(table.get(key)).as("seed %d, step %d", seed, step).isEqualTo(expected.get(key));
        if (random.nextInt(100) < (step / 10_000 % 2 == 0 ? 90 : 2)) {
          table.setAt(slot, key, step);
          expected.put(key, step);
        } else if (expected.remove(key) != null) {
          table.removeAt(slot);
        }
      }
      expected.keySet().forEach(key -> table.removeAt(table.slotOf(key)));
      assertThat(table.isEmpty()).as("seed %d", seed).isTrue();
    }
  }
}
