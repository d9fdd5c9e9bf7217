package dev.dengon.value;

import dev.dengon.Match;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map value, in the order its entries were given, with keys that are distinct by value. */
final class FrozenMap extends AbstractMap<@Nullable Object, @Nullable Object> {
  /** Up to this many entries, a scan is quicker and much smaller than a hash table. */
  private static final int MAX_SCANNED = 8;

  final long measure;
  private final @Nullable Object[] keysAndValues;
  private final @Nullable Map<Object, Integer> positions;

  /** Freezes the alternating keys and values in place, and keeps the array. */
  FrozenMap(@Nullable Object[] keysAndValues, int depth) {
    this.keysAndValues = keysAndValues;
    int size = keysAndValues.length / 2;
    long asArray = Freezer.freezeAll(keysAndValues, depth);
    int contentBytes =
        Measure.bytes(asArray) - Measure.bytes(Measure.ofContainer(2 * size, 0, 0, 0));
    boolean hashed = size > MAX_SCANNED;
    this.measure =
        Measure.ofContainer(
            size,
            contentBytes,
            Measure.objects(asArray) - 2L + (hashed ? 2L * size : 0),
            Measure.depth(asArray) - 1);
    this.positions = hashed ? HashMap.newHashMap(size) : null;
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object key = keysAndValues[i];
      if (positions != null ? positions.put(hashable(key), i) != null : positionOf(key) != i) {
        throw new IllegalArgumentException("a map has the key " + Describe.value(key) + " twice");
      }
    }
  }

  /** Returns the value under a frozen key, or {@link Values#ABSENT}. */
  @Nullable Object lookUp(@Nullable Object key) {
    int position = positionOf(key);
    return position < 0 ? Values.ABSENT : keysAndValues[position + 1];
  }

  private int positionOf(@Nullable Object key) {
    if (positions != null) {
      return positions.getOrDefault(hashable(key), -1);
    }
    for (int i = 0; i < keysAndValues.length; i += 2) {
      if (Values.equal(key, keysAndValues[i])) {
        return i;
      }
    }
    return -1;
  }

  private static Object hashable(@Nullable Object key) {
    return key instanceof String ? key : new Match.Equal(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Object value = lookUp(Freezer.freeze(key));
    return Values.isAbsent(value) ? null : value;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return positionOf(Freezer.freeze(key)) >= 0;
  }

  @Override
  public int size() {
    return keysAndValues.length / 2;
  }

  @Override
  public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
    return new java.util.AbstractSet<>() {
      @Override
      public int size() {
        return FrozenMap.this.size();
      }

      @Override
      public Iterator<Map.Entry<@Nullable Object, @Nullable Object>> iterator() {
        return new Iterator<>() {
          private int position;

          @Override
          public boolean hasNext() {
            return position < keysAndValues.length;
          }

          @Override
          public Map.Entry<@Nullable Object, @Nullable Object> next() {
            if (!hasNext()) {
              throw new java.util.NoSuchElementException();
            }
            position += 2;
            return new SimpleImmutableEntry<@Nullable Object, @Nullable Object>(
                keysAndValues[position - 2], keysAndValues[position - 1]);
          }
        };
      }
    };
  }
}
