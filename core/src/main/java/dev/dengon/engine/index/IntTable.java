package dev.dengon.engine.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map from hashes to objects, with open addressing. It takes a third of the memory of a {@code
 * HashMap<Integer, V>}, and a lookup waits for one cache miss instead of three.
 */
public final class IntTable<V> {
  private static final int MIN_SLOTS = 8;

  private int[] keys = new int[MIN_SLOTS];
  private @Nullable Object[] values = new Object[MIN_SLOTS];
  private int size;

  public int size() {
    return size;
  }

  /** Returns a copy of the values, in no fixed order. */
  public List<V> values() {
    List<V> all = new ArrayList<>(size);
    for (int slot = 0; slot < values.length; slot++) {
      V value = valueAt(slot);
      if (value != null) {
        all.add(value);
      }
    }
    return all;
  }

  public void put(int key, V value) {
    setAt(slotOf(key), key, value);
  }

  /** Removes a key that is here. */
  public void remove(int key) {
    removeAt(slotOf(key));
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public @Nullable V get(int key) {
    return valueAt(slotOf(key));
  }

  /** Returns the slot that holds the key, or the free one where it belongs. */
  int slotOf(int key) {
    int mask = keys.length - 1;
    int slot = home(key, mask);
    while (values[slot] != null && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  @SuppressWarnings("unchecked")
  @Nullable V valueAt(int slot) {
    return (V) values[slot];
  }

  void setAt(int slot, int key, V value) {
    boolean added = values[slot] == null;
    keys[slot] = key;
    values[slot] = value;
    if (added && ++size > keys.length / 8 * 5) {
      resize(2 * keys.length);
    }
  }

  void removeAt(int slot) {
    int mask = keys.length - 1;
    int hole = slot;
    for (int next = (hole + 1) & mask; values[next] != null; next = (next + 1) & mask) {
      // A later key moves into the hole unless that would put it before its home.
      if (((next - home(keys[next], mask)) & mask) >= ((next - hole) & mask)) {
        keys[hole] = keys[next];
        values[hole] = values[next];
        hole = next;
      }
    }
    values[hole] = null;
    if (--size < keys.length / 16 && keys.length > 32 * MIN_SLOTS) {
      resize(keys.length / 4);
    }
  }

  private static int home(int key, int mask) {
    return (key * 0x85EBCA6B) >>> Integer.numberOfLeadingZeros(mask);
  }

  private void resize(int slots) {
    int[] oldKeys = keys;
    @Nullable Object[] oldValues = values;
    keys = new int[slots];
    values = new Object[slots];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldValues[i] != null) {
        int slot = slotOf(oldKeys[i]);
        keys[slot] = oldKeys[i];
        values[slot] = oldValues[i];
      }
    }
  }
}
