package dev.dengon.engine.index;

import static java.util.Objects.requireNonNull;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.value.Ordering;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Items by the order of one value, within groups of equal other values: a B+ tree.
 *
 * <p>A range must yield its earliest item first, not its lowest. Each inner slot therefore knows
 * the earliest rank below it, and a cursor searches best-first, so that the cost does not follow
 * the range's width.
 */
final class SortedIndex extends Index {
  private final Path place;
  private SortedNode root = new SortedNode(true);

  SortedIndex(Shape shape) {
    super(shape);
    place = requireNonNull(shape.place());
  }

  /** A point in the tree's order. A null value lies before or after its group, as the id says. */
  private final class Key {
    final int group;
    final @Nullable Object value;
    final long abbreviation;
    final boolean abbreviatedExactly;
    final long id;

    Key(int group, @Nullable Object value, long id) {
      this.group = group;
      this.value = value;
      this.abbreviation = value == null ? id : Ordering.abbreviate(value);
      this.abbreviatedExactly =
          value instanceof Number number && Math.abs(number.doubleValue()) < 0x1p53;
      this.id = id;
    }

    /** Returns how many of the node's slots are at or before this key. */
    int slotsUpTo(SortedNode node) {
      int low = 0;
      for (int high = node.size; low < high; ) {
        int middle = (low + high) >>> 1;
        if (isBefore(node, middle)) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    }

    private boolean isBefore(SortedNode node, int slot) {
      if (group != node.group(slot)) {
        return group < node.group(slot);
      } else if (abbreviation != node.abbreviation(slot)) {
        return abbreviation < node.abbreviation(slot);
      }
      int order =
          value == null || abbreviatedExactly
              ? 0
              : Ordering.compare(value, requireNonNull(place.valueIn(node.key(slot).tuple)));
      if (order != 0 || id == Long.MIN_VALUE || id == Long.MAX_VALUE) {
        return order != 0 ? order < 0 : id < 0;
      }
      return id < (node.isLeaf() ? node.rankId(slot) : node.key(slot).id);
    }
  }

  private @Nullable Key keyOf(Item item) {
    long hash = shape.hashOf(item.tuple);
    Object value = place.valueIn(item.tuple);
    return hash == Path.NO_HASH || value == null || Ordering.kind(value) == Ordering.NONE
        ? null
        : new Key(Shape.groupOf(hash, value), value, item.id);
  }

  @Override
  void add(Item item) {
    Key key = keyOf(item);
    if (key == null) {
      return;
    }
    if (root.size == SortedNode.SLOTS) {
      SortedNode top = new SortedNode(false);
      top.openSlot(0);
      top.setChild(0, root);
      root = top;
    }
    add(root, key, item);
  }

  /** Adds to a node that is not full, splitting full ones on the way down. */
  private void add(SortedNode node, Key key, Item item) {
    int position = key.slotsUpTo(node);
    if (node.isLeaf()) {
      node.openSlot(position);
      node.setItem(position, key.group, key.abbreviation, item);
      return;
    }
    int slot = Math.max(0, position - 1);
    SortedNode child = node.child(slot);
    if (child.size == SortedNode.SLOTS) {
      SortedNode upper = new SortedNode(child.isLeaf());
      // Rising values never come back to the lower part, so it is left nearly full.
      boolean rising = key.slotsUpTo(child) == SortedNode.SLOTS;
      child.moveTail(
          rising ? SortedNode.SLOTS - SortedNode.SLOTS / 8 : SortedNode.SLOTS / 2, upper);
      node.setChild(slot, child);
      node.openSlot(slot + 1);
      node.setChild(slot + 1, upper);
      slot = Math.max(0, key.slotsUpTo(node) - 1);
      child = node.child(slot);
    }
    add(child, key, item);
    if (position == 0
        || Item.precedes(item.priority, item.id, node.rankPriority(slot), node.rankId(slot))) {
      node.setChild(slot, child);
    }
  }

  @Override
  void remove(Item item) {
    Key key = keyOf(item);
    if (key != null) {
      remove(root, key, item);
      while (!root.isLeaf() && root.size == 1) {
        root = root.child(0);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void remove(SortedNode node, Key key, Item item) {
    int slot = key.slotsUpTo(node) - 1;
    if (node.isLeaf()) {
      node.closeSlot(slot);
      return;
    }
    SortedNode child = node.child(slot);
    remove(child, key, item);
    if (child.size == 0) {
      node.closeSlot(slot);
    } else if (child.size <= SortedNode.SLOTS / 4
        && (mergeIfSparse(node, slot) || mergeIfSparse(node, slot - 1))) {
      return;
    } else if (node.rankId(slot) == item.id || node.key(slot) == item) {
      node.setChild(slot, child);
    }
  }

  private static boolean mergeIfSparse(SortedNode node, int slot) {
    if (slot < 0
        || slot + 1 >= node.size
        || node.child(slot).size + node.child(slot + 1).size > SortedNode.SLOTS / 2) {
      return false;
    }
    node.child(slot + 1).moveTail(0, node.child(slot));
    node.closeSlot(slot + 1);
    node.setChild(slot, node.child(slot));
    return true;
  }

  @Override
  List<Cursor<Item>> candidates(Template template) {
    long hash = shape.hashOf(template);
    if (hash == Path.NO_HASH || !(place.matchIn(template) instanceof Match.Range range)) {
      return List.of();
    }
    int group = Shape.groupOf(hash, range.someBound());
    Key low =
        new Key(
            group,
            range.low(),
            range.low() == null || range.lowIncluded() ? Long.MIN_VALUE : Long.MAX_VALUE);
    Key high =
        new Key(
            group,
            range.high(),
            range.high() == null || range.highIncluded() ? Long.MAX_VALUE : Long.MIN_VALUE);
    return List.of(new RangeCursor(root, low, high));
  }

  /** Neighbouring slots of one node, with the earliest among them. */
  private record Slice(SortedNode node, int from, int to, int best) implements Comparable<Slice> {
    @Override
    public int compareTo(Slice other) {
      int order = Integer.compare(other.node.rankPriority(other.best), node.rankPriority(best));
      return order != 0 ? order : Long.compare(node.rankId(best), other.node.rankId(other.best));
    }
  }

  private static final class RangeCursor implements Cursor<Item> {
    private final PriorityQueue<Slice> slices = new PriorityQueue<>();
    private final Key low;
    private final Key high;
    private @Nullable Slice yielded;

    RangeCursor(SortedNode root, Key low, Key high) {
      this.low = low;
      this.high = high;
      enter(root);
    }

    @Override
    public @Nullable Item next() {
      if (yielded != null) {
        pushAroundBest(yielded);
      }
      for (yielded = slices.poll(); yielded != null; yielded = slices.poll()) {
        if (yielded.node.isLeaf()) {
          return yielded.node.key(yielded.best);
        }
        pushAroundBest(yielded);
        enter(yielded.node.child(yielded.best));
      }
      return null;
    }

    private void enter(SortedNode node) {
      int from = low.slotsUpTo(node);
      push(node, node.isLeaf() ? from : Math.max(0, from - 1), high.slotsUpTo(node));
    }

    private void pushAroundBest(Slice slice) {
      push(slice.node, slice.from, slice.best);
      push(slice.node, slice.best + 1, slice.to);
    }

    private void push(SortedNode node, int from, int to) {
      if (from < to) {
        slices.add(new Slice(node, from, to, node.earliest(from, to)));
      }
    }
  }
}
