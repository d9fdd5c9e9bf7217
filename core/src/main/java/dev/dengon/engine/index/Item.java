package dev.dengon.engine.index;

import dev.dengon.Tuple;

/** A stored tuple with its place in the order: highest priority first, then lowest id. */
public class Item {
  public final long id;
  public final int priority;
  public final Tuple tuple;

  public Item(long id, int priority, Tuple tuple) {
    this.id = id;
    this.priority = priority;
    this.tuple = tuple;
  }

  public final boolean isBefore(Item other) {
    return precedes(priority, id, other.priority, other.id);
  }

  static boolean precedes(int priority, long id, int otherPriority, long otherId) {
    return priority == otherPriority ? id < otherId : priority > otherPriority;
  }
}
