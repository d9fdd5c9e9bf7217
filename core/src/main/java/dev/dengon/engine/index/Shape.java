package dev.dengon.engine.index;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.value.Ordering;
import dev.dengon.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an index is keyed on: a hash of several places together, and perhaps one more condition.
 * Equalities share a hash because two fields can be selective together when neither is alone.
 *
 * @param arity the length of the tuples covered, or {@link #ANY_ARITY}
 * @param place where {@code kind} applies; null for {@link Kind#PLAIN}
 */
record Shape(int arity, List<Path> equalities, Kind kind, @Nullable Path place) {
  static final int ANY_ARITY = -1;

  // Finding a word walks the subject, and each shape hashes all the equalities, so without these
  // bounds a huge template would cost the square of its size. What lies beyond them only filters.
  private static final int MAX_WORDS = 32;
  private static final int MAX_SHAPES = 16;

  enum Kind {
    /** Only the equalities. */
    PLAIN,
    /** Each entry of a map, so that one index serves whatever keys are asked for. */
    ENTRIES,
    /** Each key of a map. */
    KEYS,
    /** A value's order. */
    SORTED
  }

  /** Returns the shapes that between them use every indexable match of the template. */
  static List<Shape> idealFor(Template template) {
    List<Path> equalities = new ArrayList<>(template.arity());
    List<Shape> shapes = new ArrayList<>(1);
    // The shapes share the list of equalities, which is complete before any of them is used.
    Shape plain =
        new Shape(
            template.isOpenEnded() ? ANY_ARITY : template.arity(), equalities, Kind.PLAIN, null);
    for (int field = 0; field < template.arity(); field++) {
      plain.collect(Path.ofField(field), template.get(field), shapes);
    }
    return shapes.isEmpty()
        ? List.of(plain)
        : shapes.subList(0, Math.min(shapes.size(), MAX_SHAPES));
  }

  private void collect(Path path, Match given, List<Shape> shapes) {
    Match match = Path.condition(given);
    if (match instanceof Match.Equal) {
      equalities.add(path);
    } else if (match instanceof Match.Range) {
      shapes.add(new Shape(arity, equalities, Kind.SORTED, path));
    } else if (match instanceof Match.Subject subject) {
      for (int word = 0; word < Math.min(subject.words().size(), MAX_WORDS); word++) {
        if (subject.literal(word) != null) {
          equalities.add(path.withWord(word));
        }
      }
      if (!subject.isOpenEnded()) {
        equalities.add(path.withWord(Path.WORD_COUNT));
      }
    } else if (match instanceof Match.Has has) {
      collectEntries(path, has, shapes);
    }
  }

  private void collectEntries(Path path, Match.Has has, List<Shape> shapes) {
    boolean byEntry = false;
    boolean byKey = false;
    for (var entry : has.entries().entrySet()) {
      Match inner = Path.condition(entry.getValue());
      if (inner instanceof Match.Equal) {
        byEntry = true;
      } else {
        byKey |= !(inner instanceof Match.Range);
        collect(path.withKey(entry.getKey()), entry.getValue(), shapes);
      }
    }
    if (byEntry) {
      shapes.add(new Shape(arity, equalities, Kind.ENTRIES, path));
    }
    if (byKey) {
      shapes.add(new Shape(arity, equalities, Kind.KEYS, path));
    }
  }

  /** Returns whether an index of this shape would hold every tuple under one key. */
  boolean isUseless() {
    return arity == ANY_ARITY && kind == Kind.PLAIN && equalities.isEmpty();
  }

  /** Returns whether whatever this shape rules out, {@code other} rules out too. */
  boolean isCoveredBy(Shape other) {
    return kind == Kind.PLAIN
        && (arity == ANY_ARITY || arity == other.arity)
        && other.equalities.containsAll(equalities);
  }

  /** Returns the hash of the equalities, or {@link Path#NO_HASH} if the tuple is not covered. */
  long hashOf(Tuple tuple) {
    int hash = 1;
    for (int i = 0; i < equalities.size(); i++) {
      long part = equalities.get(i).hashIn(tuple);
      if (part == Path.NO_HASH) {
        return part;
      }
      hash = Values.combine(hash, (int) part);
    }
    return hash;
  }

  /**
   * Returns the hash that all matches have, or {@link Path#NO_HASH} if the template leaves it open.
   */
  long hashOf(Template template) {
    int hash = 1;
    for (int i = 0; i < equalities.size(); i++) {
      long part = equalities.get(i).hashIn(template);
      if (part == Path.NO_HASH) {
        return part;
      }
      hash = Values.combine(hash, (int) part);
    }
    return hash;
  }

  /** Returns the distinct keys under which a hashed shape files the tuple. */
  int[] keysOf(Tuple tuple) {
    long hash = hashOf(tuple);
    if (hash == Path.NO_HASH || place == null) {
      return hash == Path.NO_HASH ? new int[0] : new int[] {(int) hash};
    }
    if (!(place.valueIn(tuple) instanceof Map<?, ?> map)) {
      return new int[0];
    }
    int[] keys = new int[map.size()];
    int count = 0;
    for (var entry : map.entrySet()) {
      keys[count++] = keyOf((int) hash, entry.getKey(), entry.getValue());
    }
    Arrays.sort(keys);
    count = 0;
    for (int key : keys) {
      if (count == 0 || keys[count - 1] != key) {
        keys[count++] = key;
      }
    }
    return count == keys.length ? keys : Arrays.copyOf(keys, count);
  }

  /** Returns keys of a hashed shape, under each of which all the template's matches are filed. */
  int[] keysOf(Template template) {
    long hash = hashOf(template);
    if (hash == Path.NO_HASH || place == null) {
      return hash == Path.NO_HASH ? new int[0] : new int[] {(int) hash};
    }
    if (!(place.matchIn(template) instanceof Match.Has has)) {
      return new int[0];
    }
    int[] keys = new int[has.entries().size()];
    int count = 0;
    for (var entry : has.entries().entrySet()) {
      if (Path.condition(entry.getValue()) instanceof Match.Equal equal) {
        keys[count++] = keyOf((int) hash, entry.getKey(), equal.value());
      } else if (kind == Kind.KEYS) {
        keys[count++] = keyOf((int) hash, entry.getKey(), null);
      }
    }
    return Arrays.copyOf(keys, count);
  }

  private int keyOf(int hash, @Nullable Object key, @Nullable Object value) {
    int withKey = Values.combine(hash, Values.hash(key));
    return kind == Kind.KEYS ? withKey : Values.combine(withKey, Values.hash(value));
  }

  /** Returns the key of a sorted shape's run of values, in which all are of one kind. */
  static int groupOf(long hash, Object value) {
    return (int) hash << 3 | Ordering.kind(value);
  }
}
