package dev.dengon.engine.index;

import static java.util.Objects.requireNonNull;

import dev.dengon.Match;
import dev.dengon.value.Ordering;
import dev.dengon.value.Values;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Filings by range, which finds those whose range holds a value, in order of rank.
 *
 * <p>It is a treap on the low bounds. Each node knows the highest high bound and the lowest rank
 * below it, so a search passes over subtrees that end too early and visits the rest best-first. All
 * bounds in one tree are of one kind, and are taken as inclusive.
 */
final class IntervalTree<T> {
  private static final class Node<T> {
    final TemplateIndex.Filing<T> filing;
    final @Nullable Object low;
    final @Nullable Object high;
    final int weight;
    @Nullable Node<T> left;
    @Nullable Node<T> right;
    @Nullable Object highest;
    long lowestRank;

    Node(TemplateIndex.Filing<T> filing, Match.Range range) {
      this.filing = filing;
      this.low = range.low();
      this.high = range.high();
      this.weight = Values.combine(Values.combine(1, (int) filing.serial), 1);
      update();
    }

    Node<T> update() {
      highest = high;
      lowestRank = filing.rank;
      include(left);
      include(right);
      return this;
    }

    private void include(@Nullable Node<T> child) {
      if (child != null) {
        if (highest != null && reaches(child.highest, highest)) {
          highest = child.highest;
        }
        lowestRank = Math.min(lowestRank, child.lowestRank);
      }
    }

    boolean isBefore(Node<T> other) {
      int order =
          low == null || other.low == null
              ? Boolean.compare(low != null, other.low != null)
              : Ordering.compare(low, other.low);
      return order != 0 ? order < 0 : filing.serial < other.filing.serial;
    }
  }

  private @Nullable Node<T> root;

  boolean isEmpty() {
    return root == null;
  }

  void add(TemplateIndex.Filing<T> filing, Match.Range range) {
    root = add(root, new Node<>(filing, range));
  }

  void remove(TemplateIndex.Filing<T> filing, Match.Range range) {
    root = remove(requireNonNull(root), new Node<>(filing, range));
  }

  Cursor<TemplateIndex.Filing<T>> holding(Object value) {
    record Step<T>(long rank, Node<T> node, boolean alone) {}
    PriorityQueue<Step<T>> steps = new PriorityQueue<>((a, b) -> Long.compare(a.rank(), b.rank()));
    Consumer<@Nullable Node<T>> enter =
        node -> {
          if (node != null && reaches(node.highest, value)) {
            steps.add(new Step<>(node.lowestRank, node, false));
          }
        };
    enter.accept(root);
    return () -> {
      for (Step<T> step = steps.poll(); step != null; step = steps.poll()) {
        Node<T> node = step.node();
        if (step.alone()) {
          return node.filing;
        }
        enter.accept(node.left);
        if (node.low == null || Ordering.compare(node.low, value) <= 0) {
          enter.accept(node.right);
          if (reaches(node.high, value)) {
            steps.add(new Step<>(node.filing.rank, node, true));
          }
        }
      }
      return null;
    };
  }

  private static boolean reaches(@Nullable Object high, Object value) {
    return high == null || Ordering.compare(high, value) >= 0;
  }

  private static <T> Node<T> add(@Nullable Node<T> top, Node<T> node) {
    if (top == null) {
      return node;
    }
    Node<T> child;
    if (node.isBefore(top)) {
      child = add(top.left, node);
      top.left = child.weight > top.weight ? child.right : child;
      if (child.weight > top.weight) {
        child.right = top.update();
      }
    } else {
      child = add(top.right, node);
      top.right = child.weight > top.weight ? child.left : child;
      if (child.weight > top.weight) {
        child.left = top.update();
      }
    }
    return child.weight > top.weight ? child.update() : top.update();
  }

  private static <T> @Nullable Node<T> remove(Node<T> top, Node<T> node) {
    if (top.filing.serial == node.filing.serial) {
      return join(top.left, top.right);
    } else if (node.isBefore(top)) {
      top.left = remove(requireNonNull(top.left), node);
    } else {
      top.right = remove(requireNonNull(top.right), node);
    }
    return top.update();
  }

  private static <T> @Nullable Node<T> join(@Nullable Node<T> left, @Nullable Node<T> right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    } else if (left.weight > right.weight) {
      left.right = join(left.right, right);
      return left.update();
    }
    right.left = join(left, right.left);
    return right.update();
  }
}
