package dev.dengon.engine.index;

import dev.dengon.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A store's indexes, and the policy by which they come and go.
 *
 * <p>An index is built once lookups that lacked it have wasted about as much work as building it
 * takes, so a one-off query leaves nothing behind. It is dropped once keeping it up unused has cost
 * as much again.
 */
final class Indexes {
  private static final Index[] NONE = {};

  /** Bounds the record of wasted work, which is only a hint and can be forgotten. */
  private static final int MAX_DEBTS = 4096;

  private static final int MIN_DEBT = 64;
  private static final int MIN_IDLE_ADDS = 100_000;

  private final ItemList items;
  private final int maxPerArity;
  private final Map<Shape, Long> debts = new HashMap<>();

  /** By the tuples' length plus one; those for any length come first. */
  private Index[][] byArity = {NONE};

  private int count;

  Indexes(ItemList items, int maxPerArity) {
    this.items = items;
    this.maxPerArity = maxPerArity;
  }

  int count() {
    return count;
  }

  Index[] forArity(int arity) {
    return arity + 1 < byArity.length ? byArity[arity + 1] : NONE;
  }

  void add(Item item) {
    if (count > 0) {
      addTo(forArity(item.tuple.size()), item);
      addTo(forArity(Shape.ANY_ARITY), item);
    }
  }

  private void addTo(Index[] indexes, Item item) {
    for (Index index : indexes) {
      if (++index.addsSinceUse > 4L * items.size() + MIN_IDLE_ADDS) {
        drop(index);
      } else {
        index.add(item);
      }
    }
  }

  void remove(Item item) {
    if (count > 0) {
      for (Index index : forArity(item.tuple.size())) {
        index.remove(item);
      }
      for (Index index : forArity(Shape.ANY_ARITY)) {
        index.remove(item);
      }
    }
  }

  /** Returns cursors that each yield all the template's matches in order, among other items. */
  List<Cursor<Item>> candidates(Template template) {
    record Offer(Index index, List<Cursor<Item>> cursors) {}
    List<Offer> offers = new ArrayList<>(2);
    for (Index[] indexes :
        List.of(
            template.isOpenEnded() ? NONE : forArity(template.arity()),
            forArity(Shape.ANY_ARITY))) {
      for (Index index : indexes) {
        List<Cursor<Item>> cursors = index.candidates(template);
        if (!cursors.isEmpty()) {
          offers.add(new Offer(index, cursors));
        }
      }
    }
    List<Cursor<Item>> chosen = new ArrayList<>(2);
    for (int i = offers.size() - 1; i >= 0; i--) {
      Offer offer = offers.get(i);
      boolean covered = false;
      for (int j = 0; j < offers.size() && !covered; j++) {
        covered = j != i && offer.index.shape.isCoveredBy(offers.get(j).index.shape);
      }
      if (covered) {
        offers.remove(i);
      } else {
        offer.index.addsSinceUse = 0;
        chosen.addAll(offer.cursors);
      }
    }
    return chosen.isEmpty() ? List.of(items.cursor()) : chosen;
  }

  /** Notes that a lookup looked at this many items in vain. */
  void charge(Template template, long misses) {
    for (Shape shape : Shape.idealFor(template)) {
      if (shape.isUseless() || has(shape)) {
        continue;
      }
      if (debts.merge(shape, misses, Long::sum) >= 2L * items.size() + MIN_DEBT) {
        debts.remove(shape);
        build(shape);
      } else if (debts.size() > MAX_DEBTS) {
        debts.clear();
      }
    }
  }

  private boolean has(Shape shape) {
    for (Index index : forArity(shape.arity())) {
      if (index.shape.equals(shape)) {
        return true;
      }
    }
    return false;
  }

  private void build(Shape shape) {
    int arity = shape.arity();
    if (forArity(arity).length >= maxPerArity) {
      drop(
          Collections.max(
              List.of(forArity(arity)), Comparator.comparingLong(index -> index.addsSinceUse)));
    }
    Index index = Index.of(shape);
    Cursor<Item> cursor = items.cursor();
    for (Item item = cursor.next(); item != null; item = cursor.next()) {
      if (arity == Shape.ANY_ARITY || arity == item.tuple.size()) {
        index.add(item);
      }
    }
    set(arity, Stream.concat(Stream.of(forArity(arity)), Stream.of(index)));
  }

  private void drop(Index index) {
    int arity = index.shape.arity();
    set(arity, Stream.of(forArity(arity)).filter(other -> !other.equals(index)));
  }

  private void set(int arity, Stream<Index> indexes) {
    Index[] replacement = indexes.toArray(Index[]::new);
    count += replacement.length - forArity(arity).length;
    int known = byArity.length;
    if (arity + 1 >= known) {
      byArity = Arrays.copyOf(byArity, arity + 2);
      Arrays.fill(byArity, known, byArity.length, NONE);
    }
    byArity[arity + 1] = replacement;
  }
}
