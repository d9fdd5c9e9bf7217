package dev.dengon.engine.index;

import dev.dengon.Template;
import java.util.List;

/** One way to narrow down a store's items. It may yield too many, but never too few. */
abstract sealed class Index permits HashIndex, SortedIndex {
  final Shape shape;

  /** How many items were added since a lookup last used this index. */
  long addsSinceUse;

  Index(Shape shape) {
    this.shape = shape;
  }

  static Index of(Shape shape) {
    return shape.kind() == Shape.Kind.SORTED ? new SortedIndex(shape) : new HashIndex(shape);
  }

  abstract void add(Item item);

  abstract void remove(Item item);

  /**
   * Returns cursors that each yield all the template's matches in order; none if it cannot help.
   */
  abstract List<Cursor<Item>> candidates(Template template);
}
