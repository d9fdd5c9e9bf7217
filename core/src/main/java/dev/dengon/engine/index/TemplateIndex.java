package dev.dengon.engine.index;

import static java.util.Objects.requireNonNull;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Things that wait behind templates. Given a tuple it yields, in order of rank, those whose
 * template may match. The cost follows how many shapes of template there are, not how many
 * templates.
 */
public final class TemplateIndex<T> {
  public static final int ANY_CHOICE = -1;

  /** One template's place in the index. */
  public static final class Filing<T> {
    /** Which of its template's keys it is under, counting from 0. */
    public final int choice;

    final T owner;
    final long rank;
    final long serial;
    private final Drawer drawer;
    private final int key;
    private final Match.@Nullable Range range;

    private Filing(
        T owner,
        long rank,
        long serial,
        Drawer drawer,
        int key,
        Match.@Nullable Range range,
        int choice) {
      this.choice = choice;
      this.owner = owner;
      this.rank = rank;
      this.serial = serial;
      this.drawer = drawer;
      this.key = key;
      this.range = range;
    }
  }

  /** The filings of one shape. A bucket is a lone filing, a tree set or an interval tree. */
  private static final class Drawer {
    final Shape shape;
    final IntTable<Object> buckets = new IntTable<>();

    Drawer(Shape shape) {
      this.shape = shape;
    }
  }

  private final Comparator<Filing<T>> byRank =
      (a, b) -> a.rank != b.rank ? Long.compare(a.rank, b.rank) : Long.compare(a.serial, b.serial);
  private final Map<Integer, Map<Shape, Drawer>> drawersByArity = new HashMap<>();
  private long serial;

  public boolean isEmpty() {
    return drawersByArity.isEmpty();
  }

  /** Files the owner under whichever of the template's conditions the fewest others share. */
  public Filing<T> add(Template template, T owner, long rank) {
    return add(template, owner, rank, ANY_CHOICE);
  }

  /** Files the owner as an earlier {@link Filing#choice} says, if the template has such a key. */
  public Filing<T> add(Template template, T owner, long rank, int wantedChoice) {
    int choice = 0;
    int bestChoice = 0;
    Shape best = null;
    int bestKey = 0;
    int bestCrowd = Integer.MAX_VALUE;
    for (Shape shape : Shape.idealFor(template)) {
      Match.Range range = rangeOf(shape, template);
      Drawer drawer = drawersByArity.getOrDefault(shape.arity(), Map.of()).get(shape);
      int[] keys =
          range == null
              ? shape.keysOf(template)
              : new int[] {Shape.groupOf(shape.hashOf(template), range.someBound())};
      for (int key : keys) {
        Object bucket = drawer == null ? null : drawer.buckets.get(key);
        // How many ranges overlap is not known, so a range ranks behind a key that few others
        // share.
        int crowd =
            range != null
                ? 8
                : bucket instanceof TreeSet<?> set ? set.size() : bucket == null ? 0 : 1;
        if (choice == wantedChoice || crowd < bestCrowd) {
          bestChoice = choice;
          best = shape;
          bestKey = key;
          bestCrowd = choice == wantedChoice ? -1 : crowd;
        }
        choice++;
      }
    }
    Shape shape = requireNonNull(best);
    Drawer drawer =
        drawersByArity
            .computeIfAbsent(shape.arity(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(shape, Drawer::new);
    return file(
        new Filing<>(owner, rank, serial++, drawer, bestKey, rangeOf(shape, template), bestChoice));
  }

  /** Returns the filing that replaces {@code old} with a new rank. */
  public Filing<T> rerank(Filing<T> old, long rank) {
    Filing<T> filing =
        file(new Filing<>(old.owner, rank, serial++, old.drawer, old.key, old.range, old.choice));
    remove(old);
    return filing;
  }

  private static Match.@Nullable Range rangeOf(Shape shape, Template template) {
    return shape.kind() == Shape.Kind.SORTED
        ? (Match.Range) requireNonNull(shape.place()).matchIn(template)
        : null;
  }

  @SuppressWarnings("unchecked")
  private Filing<T> file(Filing<T> filing) {
    IntTable<Object> buckets = filing.drawer.buckets;
    int slot = buckets.slotOf(filing.key);
    Object bucket = buckets.valueAt(slot);
    if (filing.range != null) {
      IntervalTree<T> tree = bucket == null ? new IntervalTree<>() : (IntervalTree<T>) bucket;
      tree.add(filing, filing.range);
      bucket = tree;
    } else if (bucket == null) {
      bucket = filing;
    } else if (bucket instanceof Filing<?> lone) {
      TreeSet<Filing<T>> set = new TreeSet<>(byRank);
      set.add((Filing<T>) lone);
      set.add(filing);
      bucket = set;
    } else {
      ((TreeSet<Filing<T>>) bucket).add(filing);
    }
    buckets.setAt(slot, filing.key, bucket);
    return filing;
  }

  @SuppressWarnings("unchecked")
  public void remove(Filing<T> filing) {
    IntTable<Object> buckets = filing.drawer.buckets;
    int slot = buckets.slotOf(filing.key);
    Object bucket = requireNonNull(buckets.valueAt(slot));
    boolean emptied = true;
    if (filing.range != null) {
      IntervalTree<T> tree = (IntervalTree<T>) bucket;
      tree.remove(filing, filing.range);
      emptied = tree.isEmpty();
    } else if (bucket instanceof TreeSet<?> set) {
      set.remove(filing);
      emptied = set.isEmpty();
    }
    if (emptied) {
      buckets.removeAt(slot);
    }
    if (buckets.isEmpty()) {
      Shape shape = filing.drawer.shape;
      Map<Shape, Drawer> drawers = requireNonNull(drawersByArity.get(shape.arity()));
      drawers.remove(shape);
      if (drawers.isEmpty()) {
        drawersByArity.remove(shape.arity());
      }
    }
  }

  /** Returns the owners whose template may match. One that is filed twice can come twice. */
  public Cursor<T> candidates(Tuple tuple) {
    List<Cursor<Filing<T>>> cursors = new ArrayList<>(2);
    addCandidates(drawersByArity.get(tuple.size()), tuple, cursors);
    addCandidates(drawersByArity.get(Shape.ANY_ARITY), tuple, cursors);
    Cursor<Filing<T>> filings = Cursor.merge(cursors, byRank);
    return () -> {
      Filing<T> filing = filings.next();
      return filing == null ? null : filing.owner;
    };
  }

  private void addCandidates(
      @Nullable Map<Shape, Drawer> drawers, Tuple tuple, List<Cursor<Filing<T>>> cursors) {
    if (drawers != null) {
      for (Drawer drawer : drawers.values()) {
        addCandidates(drawer, tuple, cursors);
      }
    }
  }

  @SuppressWarnings("unchecked")
  private void addCandidates(Drawer drawer, Tuple tuple, List<Cursor<Filing<T>>> cursors) {
    Shape shape = drawer.shape;
    if (shape.kind() == Shape.Kind.SORTED) {
      long hash = shape.hashOf(tuple);
      Object value = requireNonNull(shape.place()).valueIn(tuple);
      if (hash != Path.NO_HASH
          && value != null
          && drawer.buckets.get(Shape.groupOf(hash, value)) instanceof IntervalTree<?> tree) {
        cursors.add(((IntervalTree<T>) tree).holding(value));
      }
      return;
    }
    for (int key : shape.keysOf(tuple)) {
      Object bucket = drawer.buckets.get(key);
      if (bucket instanceof Filing<?> lone) {
        cursors.add(Cursor.of(List.of((Filing<T>) lone).iterator()));
      } else if (bucket != null) {
        cursors.add(Cursor.of(((TreeSet<Filing<T>>) bucket).iterator()));
      }
    }
  }
}
