package dev.dengon.engine.index;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link SortedIndex}. Slots are sorted by group, value and id. A leaf's slot is an
 * item. An inner slot has the lowest key of its child, and the rank (priority and id) of the
 * earliest item below it.
 */
final class SortedNode {
  static final int SLOTS = 64;

  // Three longs a slot, side by side, so that a search and a scan for the earliest share cache
  // lines.
  private static final int STRIDE = 3;
  private static final int GROUP_AND_PRIORITY = 0;
  private static final int ABBREVIATION = 1;
  private static final int RANK_ID = 2;

  private final long[] numbers = new long[SLOTS * STRIDE];
  private final @Nullable Item[] keys = new Item[SLOTS];
  private final @Nullable SortedNode @Nullable [] children;
  int size;

  SortedNode(boolean leaf) {
    children = leaf ? null : new SortedNode[SLOTS];
  }

  boolean isLeaf() {
    return children == null;
  }

  int group(int slot) {
    return (int) (numbers[slot * STRIDE + GROUP_AND_PRIORITY] >> 32);
  }

  long abbreviation(int slot) {
    return numbers[slot * STRIDE + ABBREVIATION];
  }

  int rankPriority(int slot) {
    return (int) numbers[slot * STRIDE + GROUP_AND_PRIORITY];
  }

  long rankId(int slot) {
    return numbers[slot * STRIDE + RANK_ID];
  }

  Item key(int slot) {
    return requireNonNull(keys[slot]);
  }

  SortedNode child(int slot) {
    return requireNonNull(requireNonNull(children)[slot]);
  }

  /** Returns the slot with the earliest rank from {@code from} up to {@code to}, exclusive. */
  int earliest(int from, int to) {
    int best = from;
    for (int slot = from + 1; slot < to; slot++) {
      if (Item.precedes(rankPriority(slot), rankId(slot), rankPriority(best), rankId(best))) {
        best = slot;
      }
    }
    return best;
  }

  void setItem(int slot, int group, long abbreviation, Item item) {
    set(slot, group, abbreviation, item, item.priority, item.id);
  }

  /** Makes the slot stand for the child as it is now. */
  void setChild(int slot, SortedNode child) {
    int best = child.earliest(0, child.size);
    set(
        slot,
        child.group(0),
        child.abbreviation(0),
        child.key(0),
        child.rankPriority(best),
        child.rankId(best));
    requireNonNull(children)[slot] = child;
  }

  private void set(int slot, int group, long abbreviation, Item key, int priority, long id) {
    numbers[slot * STRIDE + GROUP_AND_PRIORITY] = (long) group << 32 | (priority & 0xFFFFFFFFL);
    numbers[slot * STRIDE + ABBREVIATION] = abbreviation;
    numbers[slot * STRIDE + RANK_ID] = id;
    keys[slot] = key;
  }

  void openSlot(int slot) {
    copy(slot, this, slot + 1, size++ - slot);
  }

  void closeSlot(int slot) {
    copy(slot + 1, this, slot, size - slot - 1);
    truncate(size - 1);
  }

  /** Moves the slots from {@code from} on to the end of {@code target}. */
  void moveTail(int from, SortedNode target) {
    copy(from, target, target.size, size - from);
    target.size += size - from;
    truncate(from);
  }

  private void copy(int from, SortedNode target, int to, int count) {
    System.arraycopy(numbers, from * STRIDE, target.numbers, to * STRIDE, count * STRIDE);
    System.arraycopy(keys, from, target.keys, to, count);
    if (children != null) {
      System.arraycopy(children, from, requireNonNull(target.children), to, count);
    }
  }

  private void truncate(int newSize) {
    for (; size > newSize; size--) {
      keys[size - 1] = null;
      if (children != null) {
        children[size - 1] = null;
      }
    }
  }
}
