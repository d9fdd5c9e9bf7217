package dev.dengon.engine.index;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Items in order, in a row of small arrays.
 *
 * <p>Adding at the end and removing at the front take constant time. Elsewhere, a binary search
 * over the chunks' bounds and a scan for the reference find an item without touching any other,
 * which is what makes this quicker than a tree or a linked list once items are out of the cache. A
 * removal leaves a hole; the first and last slots in use are never holes. Only a list's sole chunk
 * can be empty.
 */
final class ItemList {
  private static final int CHUNK_SLOTS = 128;
  private static final int FIRST_CHUNK_SLOTS = 16;

  private static final class Chunk {
    @Nullable Item[] slots;
    int from;
    int to;
    int size;

    // No item here precedes this bound, and all in earlier chunks do. The first chunk's is unused.
    final int lowPriority;
    final long lowId;

    Chunk(int capacity, int lowPriority, long lowId) {
      this.slots = new Item[capacity];
      this.lowPriority = lowPriority;
      this.lowId = lowId;
    }

    Item at(int slot) {
      return requireNonNull(slots[slot]);
    }

    void append(Item item) {
      slots[to++] = item;
      size++;
    }

    /** Closes the holes, leaving room for {@code capacity} items. */
    void pack(int capacity) {
      if (from == 0 && to == size && capacity <= slots.length) {
        return;
      }
      @Nullable Item[] packed = new Item[Math.max(capacity, slots.length)];
      int count = 0;
      for (int slot = from; slot < to; slot++) {
        if (slots[slot] != null) {
          packed[count++] = slots[slot];
        }
      }
      slots = packed;
      from = 0;
      to = count;
    }
  }

  private Chunk[] chunks = {new Chunk(FIRST_CHUNK_SLOTS, 0, 0)};
  private int firstChunk;
  private int lastChunk;
  private int size;

  int size() {
    return size;
  }

  @Nullable Item first() {
    Chunk chunk = chunks[firstChunk];
    return chunk.slots[chunk.from];
  }

  void add(Item item) {
    Chunk last = chunks[lastChunk];
    if (last.to < last.slots.length && (size == 0 || last.at(last.to - 1).isBefore(item))) {
      last.append(item);
    } else {
      insert(item);
    }
    size++;
  }

  @SuppressWarnings("ReferenceEquality")
  void remove(Item item) {
    Chunk chunk = chunks[firstChunk];
    if (size == 1) {
      chunk.slots[chunk.from] = null;
      chunk.from = 0;
      chunk.to = 0;
      chunk.size = 0;
    } else if (chunk.slots[chunk.from] == item) {
      removeAt(firstChunk, chunk.from);
    } else {
      int position = chunkFor(item.priority, item.id);
      chunk = chunks[position];
      int slot = chunk.to - 1;
      while (chunk.slots[slot] != item) {
        slot--;
      }
      removeAt(position, slot);
    }
    size--;
  }

  @Nullable Item find(int priority, long id) {
    Chunk chunk = chunks[chunkFor(priority, id)];
    for (int slot = chunk.from; slot < chunk.to; slot++) {
      Item item = chunk.slots[slot];
      if (item != null && item.id == id) {
        return item;
      }
    }
    return null;
  }

  Cursor<Item> cursor() {
    return new Cursor<>() {
      private int position = firstChunk;
      private int slot = chunks[firstChunk].from;

      @Override
      public @Nullable Item next() {
        while (true) {
          Chunk chunk = chunks[position];
          while (slot < chunk.to) {
            Item item = chunk.slots[slot++];
            if (item != null) {
              return item;
            }
          }
          if (position == lastChunk) {
            return null;
          }
          slot = chunks[++position].from;
        }
      }
    };
  }

  private int chunkFor(int priority, long id) {
    int low = firstChunk;
    int high = lastChunk;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (Item.precedes(priority, id, chunks[middle].lowPriority, chunks[middle].lowId)) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    return low;
  }

  private void insert(Item item) {
    int position = chunkFor(item.priority, item.id);
    Chunk chunk = chunks[position];
    if (chunk.size > CHUNK_SLOTS / 2
        && chunk.to == CHUNK_SLOTS
        && chunk.at(chunk.to - 1).isBefore(item)) {
      addChunkAfter(position, item).append(item);
      return;
    }
    if (chunk.from > 0 && item.isBefore(chunk.at(chunk.from))) {
      chunk.slots[--chunk.from] = item;
      chunk.size++;
      return;
    }
    if (chunk.size == CHUNK_SLOTS) {
      Chunk upper = addChunkAfter(position, chunk.at(CHUNK_SLOTS / 2));
      for (int slot = CHUNK_SLOTS / 2; slot < CHUNK_SLOTS; slot++) {
        upper.append(chunk.at(slot));
        chunk.slots[slot] = null;
      }
      chunk.to = CHUNK_SLOTS / 2;
      chunk.size = CHUNK_SLOTS / 2;
      chunk = item.isBefore(upper.at(0)) ? chunk : upper;
    }
    chunk.pack(Math.min(CHUNK_SLOTS, 2 * chunk.size));
    int low = 0;
    for (int high = chunk.to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (chunk.at(middle).isBefore(item)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    System.arraycopy(chunk.slots, low, chunk.slots, low + 1, chunk.to - low);
    chunk.slots[low] = item;
    chunk.to++;
    chunk.size++;
  }

  private Chunk addChunkAfter(int position, Item lowBound) {
    if (lastChunk + 1 == chunks.length) {
      int count = lastChunk - firstChunk + 1;
      chunks = Arrays.copyOfRange(chunks, firstChunk, firstChunk + 2 * count);
      position -= firstChunk;
      firstChunk = 0;
      lastChunk = count - 1;
    }
    System.arraycopy(chunks, position + 1, chunks, position + 2, lastChunk++ - position);
    chunks[position + 1] = new Chunk(CHUNK_SLOTS, lowBound.priority, lowBound.id);
    return chunks[position + 1];
  }

  private void removeAt(int position, int slot) {
    Chunk chunk = chunks[position];
    chunk.slots[slot] = null;
    if (--chunk.size == 0) {
      removeChunk(position);
      return;
    }
    while (chunk.slots[chunk.from] == null) {
      chunk.from++;
    }
    while (chunk.slots[chunk.to - 1] == null) {
      chunk.to--;
    }
    if (chunk.size <= CHUNK_SLOTS / 4 && !mergeIfSparse(position)) {
      mergeIfSparse(position - 1);
    }
  }

  /** Joins a chunk and the next, so that a few survivors do not keep an array each. */
  private boolean mergeIfSparse(int position) {
    if (position < firstChunk
        || position >= lastChunk
        || chunks[position].size + chunks[position + 1].size > CHUNK_SLOTS / 2) {
      return false;
    }
    Chunk chunk = chunks[position];
    Chunk next = chunks[position + 1];
    chunk.pack(CHUNK_SLOTS);
    for (int slot = next.from; slot < next.to; slot++) {
      if (next.slots[slot] != null) {
        chunk.append(next.at(slot));
      }
    }
    removeChunk(position + 1);
    return true;
  }

  @SuppressWarnings("NullAway") // Slots outside firstChunk..lastChunk are never read.
  private void removeChunk(int position) {
    if (position == firstChunk) {
      chunks[firstChunk++] = null;
    } else {
      System.arraycopy(chunks, position + 1, chunks, position, lastChunk - position);
      chunks[lastChunk--] = null;
    }
  }
}
