package dev.dengon.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Tuple;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The expected numbers were worked out from docs/partitions.md with zlib, and must never change.
 */
class PlacementTest {
  private static void assertHash(Object key, int expected) {
    assertThat(KeyHash.of(Tuple.of(new Object[] {key}).get(0))).as("%s", key).isEqualTo(expected);
  }

  @Test
  void keysHashAsSpecified() {
    assertHash(null, 0x7808a3d2);
    assertHash(true, 0x61152b4c);
    assertHash(1, 0x61ce13c7);
    assertHash(1.0, 0x61ce13c7);
    assertHash(-0.0, 0x16c92351);
    assertHash(-0x1p63, 0x45f2a68b);
    assertHash(0x1p63, 0x6dc28f99);
    assertHash(2.5, 0x14a20a7e);
    assertHash(Double.NaN, 0xeb911b02);
    assertHash("伝言", 0x7bb3a4e9);
    assertHash(new byte[] {1, 2}, 0x5374daa0);
    assertHash(Instant.ofEpochSecond(-5, 7), 0x002a7af5);
    assertHash(new Extension(-2, Bytes.of(new byte[] {9})), 0x5640946d);
    assertHash(List.of(1.0, "a"), 0x2d646023);
    assertHash(Map.of("a", 1, "b", 2.0), 0x0a7f5b98);
  }

  @Test
  void keysAndSpacesArePlacedAsSpecified() {
    assertThat(new Partitioning(1, 7).partitionOf(Tuple.of("order", 42))).isEqualTo(6);
    assertThat(new Partitioning(1, 7).partitionOf(Tuple.of("order"))).isZero();
    assertThat(Placement.groupOf("orders", 5)).isEqualTo(2);
    assertThat(IntStream.range(0, 4).map(i -> Placement.groupOf("orders#" + i + "/4@1", 5)))
        .containsExactly(2, 3, 4, 0);
    assertThat(Placement.groupOf("#3m", 5)).isEqualTo(3);
  }

  @Test
  void consecutiveKeysSpreadEvenly() {
    for (int count : List.of(2, 3, 8, 64)) {
      int[] numbers = new int[count];
      int[] names = new int[count];
      Partitioning split = new Partitioning(0, count);
      for (long key = 0; key < 500L * count; key++) {
        numbers[split.partitionOfKey(key)]++;
        names[split.partitionOfKey("user-" + key)]++;
      }
      assertThat(IntStream.concat(IntStream.of(numbers), IntStream.of(names)))
          .allMatch(share -> share > 400 && share < 600);
    }
  }

  @Test
  void usersCannotNameAPartition() {
    String name = new PartitionName("orders", 2, new Partitioning(1, 4)).toString();
    assertThat(SpaceNames.checkAny(name)).isEqualTo("orders#2/4@1");
    assertThatIllegalArgumentException().isThrownBy(() -> SpaceNames.check(name));
    for (String bad : List.of("orders#4/4@1", "orders#02/4@1", "a b#0/2@0", "orders#")) {
      assertThatIllegalArgumentException().isThrownBy(() -> SpaceNames.checkAny(bad));
    }
  }
}
