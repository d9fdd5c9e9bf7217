package dev.dengon.engine.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Yields elements in order, then null. It is valid until what it walks is changed. */
public interface Cursor<T> {
  @Nullable T next();

  static <T> Cursor<T> of(Iterator<T> iterator) {
    return () -> iterator.hasNext() ? iterator.next() : null;
  }

  default Cursor<T> filter(Predicate<T> wanted) {
    return () -> {
      T element = next();
      while (element != null && !wanted.test(element)) {
        element = next();
      }
      return element;
    };
  }

  /** Returns the next elements, at most {@code limit} of them. */
  default List<T> take(int limit) {
    List<T> elements = new ArrayList<>();
    for (T element; elements.size() < limit && (element = next()) != null; ) {
      elements.add(element);
    }
    return elements;
  }

  default List<T> toList() {
    return take(Integer.MAX_VALUE);
  }

  /** Interleaves cursors that each follow {@code order}. */
  static <T> Cursor<T> merge(List<Cursor<T>> cursors, Comparator<T> order) {
    if (cursors.size() <= 1) {
      return cursors.isEmpty() ? () -> null : cursors.getFirst();
    }
    record Head<T>(T element, Cursor<T> rest) {}
    PriorityQueue<Head<T>> heads =
        new PriorityQueue<>((a, b) -> order.compare(a.element(), b.element()));
    Consumer<Cursor<T>> advance =
        cursor -> {
          T element = cursor.next();
          if (element != null) {
            heads.add(new Head<>(element, cursor));
          }
        };
    cursors.forEach(advance);
    return () -> {
      Head<T> head = heads.poll();
      if (head == null) {
        return null;
      }
      advance.accept(head.rest());
      return head.element();
    };
  }
}
