package dev.dengon.command;

import dev.dengon.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * How a space is split: into {@code count} partitions, by the value of the field at {@code
 * keyField}, counted from 0. Which partition a tuple goes to is part of the stored format.
 */
public record Partitioning(int keyField, int count) {
  /** A client keeps a connection to each partition. */
  public static final int MAX_COUNT = 64;

  /** Where the tuples go that are too short to have the key field. */
  public static final int KEYLESS = 0;

  public Partitioning {
    if (keyField < 0) {
      throw new IllegalArgumentException("fields are counted from 0, but the key is " + keyField);
    }
    if (count < 2 || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "a space is split into 2 to " + MAX_COUNT + " partitions, but got " + count);
    }
  }

  public int partitionOf(Tuple tuple) {
    return tuple.size() > keyField ? partitionOfKey(tuple.get(keyField)) : KEYLESS;
  }

  /** Takes a value as it comes out of a tuple or a match. */
  public int partitionOfKey(@Nullable Object key) {
    return Integer.remainderUnsigned(KeyHash.of(key), count);
  }

  /** Returns words such as "split into 4 partitions by field 1". */
  public static String describe(@Nullable Partitioning partitioning) {
    return partitioning == null
        ? "not split"
        : "split into " + partitioning.count + " partitions by field " + partitioning.keyField;
  }
}
