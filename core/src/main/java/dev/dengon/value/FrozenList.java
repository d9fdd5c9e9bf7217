package dev.dengon.value;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An array value. Being one proves that its elements are frozen, so it is never copied again. */
final class FrozenList extends AbstractList<@Nullable Object> implements RandomAccess {
  final long measure;
  private final @Nullable Object[] elements;

  /** Freezes the elements in place, and keeps the array. */
  FrozenList(@Nullable Object[] elements, int depth) {
    this.elements = elements;
    this.measure = Freezer.freezeAll(elements, depth);
  }

  @Override
  public @Nullable Object get(int index) {
    return elements[index];
  }

  @Override
  public int size() {
    return elements.length;
  }
}
