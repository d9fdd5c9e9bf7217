package dev.dengon.engine.index;

import dev.dengon.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Items by the hash of their values. Values that collide share a bucket, and the template tells
 * them apart. A bucket is an item, a short sorted array or an {@link ItemList}, since most keys
 * have one tuple and should cost no more than their slot.
 */
final class HashIndex extends Index {
  private static final int MAX_ARRAY_BUCKET = 8;

  private final IntTable<Object> buckets = new IntTable<>();

  HashIndex(Shape shape) {
    super(shape);
  }

  @Override
  void add(Item item) {
    if (shape.kind() == Shape.Kind.PLAIN) {
      long hash = shape.hashOf(item.tuple);
      if (hash != Path.NO_HASH) {
        addUnder((int) hash, item);
      }
    } else {
      for (int key : shape.keysOf(item.tuple)) {
        addUnder(key, item);
      }
    }
  }

  @Override
  void remove(Item item) {
    if (shape.kind() == Shape.Kind.PLAIN) {
      long hash = shape.hashOf(item.tuple);
      if (hash != Path.NO_HASH) {
        removeUnder((int) hash, item);
      }
    } else {
      for (int key : shape.keysOf(item.tuple)) {
        removeUnder(key, item);
      }
    }
  }

  @Nullable Item firstUnder(int key) {
    Object bucket = buckets.get(key);
    if (bucket instanceof ItemList list) {
      return list.first();
    }
    return bucket instanceof Item[] items ? items[0] : (Item) bucket;
  }

  @Override
  List<Cursor<Item>> candidates(Template template) {
    List<Cursor<Item>> cursors = new ArrayList<>(1);
    for (int key : shape.keysOf(template)) {
      Object bucket = buckets.get(key);
      cursors.add(
          bucket instanceof ItemList list
              ? list.cursor()
              : Cursor.of(Arrays.asList(asArray(bucket)).iterator()));
    }
    return cursors;
  }

  private static Item[] asArray(@Nullable Object bucket) {
    return bucket == null
        ? new Item[0]
        : bucket instanceof Item item ? new Item[] {item} : (Item[]) bucket;
  }

  private void addUnder(int key, Item item) {
    int slot = buckets.slotOf(key);
    Object bucket = buckets.valueAt(slot);
    if (bucket instanceof ItemList list) {
      list.add(item);
    } else {
      buckets.setAt(slot, key, bucket == null ? item : grown(asArray(bucket), item));
    }
  }

  private static Object grown(Item[] items, Item item) {
    if (items.length == MAX_ARRAY_BUCKET) {
      ItemList list = new ItemList();
      Arrays.asList(items).forEach(list::add);
      list.add(item);
      return list;
    }
    Item[] grown = Arrays.copyOf(items, items.length + 1);
    int position = items.length;
    for (; position > 0 && item.isBefore(grown[position - 1]); position--) {
      grown[position] = grown[position - 1];
    }
    grown[position] = item;
    return grown;
  }

  private void removeUnder(int key, Item item) {
    int slot = buckets.slotOf(key);
    Object bucket = buckets.valueAt(slot);
    if (bucket instanceof ItemList list) {
      list.remove(item);
      if (list.size() == 2) {
        buckets.setAt(slot, key, list.cursor().toList().toArray(new Item[0]));
      }
    } else if (bucket instanceof Item[] items) {
      Item[] shrunk = Arrays.copyOf(items, items.length - 1);
      int position = Arrays.asList(items).indexOf(item);
      System.arraycopy(items, position + 1, shrunk, position, shrunk.length - position);
      buckets.setAt(slot, key, shrunk.length == 1 ? shrunk[0] : shrunk);
    } else {
      buckets.removeAt(slot);
    }
  }
}
