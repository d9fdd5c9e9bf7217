package dev.dengon.engine.index;

import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Seeded additions, removals and returns, which keep a sorted set as the reference. */
final class Churn {
  final TreeSet<Item> expected =
      new TreeSet<>(
          Comparator.<Item>comparingInt(item -> -item.priority).thenComparingLong(item -> item.id));

  private final Random random;
  private final int priorities;
  private final List<Item> removed = new ArrayList<>();
  private long nextId = 1;

  Churn(Random random, int priorities) {
    this.random = random;
    this.priorities = priorities;
  }

  /** Fills up to a size and drains again, twice, with a check after every so many changes. */
  void run(
      int size,
      Supplier<Tuple> tuples,
      Consumer<Item> add,
      Consumer<Item> remove,
      int checkEvery,
      Runnable check) {
    int step = 0;
    for (int target : new int[] {size, size / 50, size / 2, 0}) {
      boolean grows = target > expected.size();
      while (expected.size() != target) {
        if (expected.isEmpty() || (random.nextInt(5) > 0) == grows) {
          Item item = newOrReturning(tuples);
          expected.add(item);
          add.accept(item);
        } else {
          Item item = someItem();
          expected.remove(item);
          removed.add(item);
          remove.accept(item);
        }
        if (++step % checkEvery == 0 || expected.size() == target) {
          check.run();
        }
      }
    }
  }

  Item someItem() {
    Item near = new Item(random.nextLong(nextId), random.nextInt(priorities) - 1, Tuple.of());
    Item found = random.nextInt(4) == 0 ? null : expected.ceiling(near);
    return found != null ? found : random.nextBoolean() ? expected.getFirst() : expected.getLast();
  }

  private Item newOrReturning(Supplier<Tuple> tuples) {
    if (removed.isEmpty() || random.nextInt(4) > 0) {
      return new Item(nextId++, random.nextInt(priorities) - 1, tuples.get());
    }
    Collections.swap(removed, random.nextInt(removed.size()), removed.size() - 1);
    return removed.removeLast();
  }

  List<Item> matches(Template template) {
    return expected.stream().filter(item -> template.matches(item.tuple)).toList();
  }
}
