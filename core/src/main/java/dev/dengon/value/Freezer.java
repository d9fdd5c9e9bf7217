package dev.dengon.value;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Tuple;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns what callers give into the immutable values that tuples hold. */
public final class Freezer {
  private Freezer() {}

  public static @Nullable Object freeze(@Nullable Object value) {
    return freeze(value, 0);
  }

  public static List<@Nullable Object> freezeList(List<@Nullable Object> elements) {
    return elements instanceof FrozenList frozen ? frozen : new FrozenList(toObjects(elements), 0);
  }

  /** Returns an array value that keeps {@code elements}, which the caller must not touch again. */
  public static List<@Nullable Object> adoptList(@Nullable Object[] elements) {
    return new FrozenList(elements, 0);
  }

  /** Like {@link #adoptList}, for a map given as alternating keys and values. */
  public static Map<@Nullable Object, @Nullable Object> adoptMap(@Nullable Object[] keysAndValues) {
    return new FrozenMap(keysAndValues, 0);
  }

  /** Freezes the elements in place, and returns their {@link Measure} as an array. */
  public static long freezeAll(@Nullable Object[] values, int depth) {
    long bytes = 0;
    long objects = 0;
    int deepest = 0;
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      long measure;
      if (value instanceof String text) {
        measure = Measure.ofString(text);
      } else if (value instanceof Long number) {
        measure = Measure.ofInteger(number);
      } else {
        value = freeze(value, depth + 1);
        values[i] = value;
        measure = Measure.of(value);
        deepest = Math.max(deepest, Measure.depth(measure));
      }
      bytes += Measure.bytes(measure);
      objects += Measure.objects(measure);
    }
    return Measure.ofContainer(values.length, bytes, objects, deepest);
  }

  private static @Nullable Object freeze(@Nullable Object value, int depth) {
    if (value instanceof Integer number) {
      return (long) number;
    } else if (value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Double
        || value instanceof Bytes
        || value instanceof Boolean) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return Bytes.of(bytes);
    }
    return freezeOtherwise(value, depth);
  }

  private static Object freezeOtherwise(Object value, int depth) {
    if (depth > Measure.MAX_DEPTH) {
      throw Measure.tooDeep();
    } else if (value instanceof FrozenList
        || value instanceof FrozenMap
        || value instanceof Instant
        || value instanceof Extension) {
      return value;
    } else if (value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Float number) {
      return number.doubleValue();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof UUID || value instanceof Character) {
      return value.toString();
    } else if (value instanceof List<?> list) {
      return new FrozenList(toObjects(list), depth);
    } else if (value instanceof Tuple tuple) {
      return new FrozenList(toObjects(tuple.fields()), depth);
    } else if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> flat = new ArrayList<>(2 * map.size());
      for (var entry : map.entrySet()) {
        flat.add(entry.getKey());
        flat.add(entry.getValue());
      }
      return new FrozenMap(flat.toArray(), depth);
    } else if (value.getClass().isArray()) {
      return new FrozenList(boxElements(value), depth);
    } else if (value instanceof Match
        || value instanceof Class
        || value instanceof Output.Variable) {
      throw new IllegalArgumentException(
          value
              + " is not a value: it can be a whole field of a template or output, but not part of a tuple, list or map");
    } else if (value instanceof Record record) {
      return new FrozenMap(RecordType.of(record.getClass()).toNamesAndValues(record), depth);
    }
    throw new IllegalArgumentException(
        "a tuple cannot hold a "
            + value.getClass().getName()
            + "; use null, a boolean, number, string, byte[], Instant, list, array, map, enum, UUID or record");
  }

  private static @Nullable Object[] toObjects(List<?> list) {
    return list.toArray(new Object[0]);
  }

  private static @Nullable Object[] boxElements(Object array) {
    @Nullable Object[] boxed = new Object[Array.getLength(array)];
    // Reflection is slow for each element, and numeric arrays are the large ones.
    if (array instanceof double[] doubles) {
      Arrays.setAll(boxed, i -> doubles[i]);
    } else if (array instanceof long[] longs) {
      Arrays.setAll(boxed, i -> longs[i]);
    } else if (array instanceof int[] ints) {
      Arrays.setAll(boxed, i -> (long) ints[i]);
    } else {
      Arrays.setAll(boxed, i -> Array.get(array, i));
    }
    return boxed;
  }
}
