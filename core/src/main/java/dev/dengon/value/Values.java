package dev.dengon.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Equality, hashing and sums of frozen values, where numbers count by value. */
public final class Values {
  /** What {@link #lookUp} returns for a missing key, since null is a value. */
  public static final Object ABSENT = new Object();

  private Values() {}

  @SuppressWarnings("ReferenceEquality")
  public static boolean isAbsent(@Nullable Object value) {
    return value == ABSENT;
  }

  /** NaN equals itself here, so that any stored tuple can be asked for by its own values. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean equal(@Nullable Object a, @Nullable Object b) {
    if (a == b) {
      return true;
    } else if (a instanceof String text) {
      return text.equals(b);
    } else if (a instanceof Long x && b instanceof Long y) {
      return x.longValue() == y.longValue();
    }
    return a != null && b != null && equalOtherwise(a, b);
  }

  private static boolean equalOtherwise(Object a, Object b) {
    if (a instanceof Number x) {
      return b instanceof Number y
          && ((Double.isNaN(x.doubleValue()) || Double.isNaN(y.doubleValue()))
              ? x.equals(y)
              : Ordering.compare(x, y) == 0);
    } else if (a instanceof List<?> x) {
      return b instanceof List<?> y && equalLists(x, y);
    } else if (a instanceof Map<?, ?> x) {
      return b instanceof Map<?, ?> y && equalMaps(x, y);
    }
    return a.equals(b);
  }

  private static boolean equalLists(List<?> a, List<?> b) {
    if (a.size() != b.size()) {
      return false;
    }
    for (int i = 0; i < a.size(); i++) {
      if (!equal(a.get(i), b.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean equalMaps(Map<?, ?> a, Map<?, ?> b) {
    if (a.size() != b.size()) {
      return false;
    }
    for (var entry : a.entrySet()) {
      if (!equal(entry.getValue(), lookUp(b, entry.getKey()))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the value under an equal key of a frozen map, or {@link #ABSENT}. */
  public static @Nullable Object lookUp(Map<?, ?> map, @Nullable Object key) {
    return ((FrozenMap) map).lookUp(key);
  }

  /** Returns a hash that agrees with {@link #equal}. */
  public static int hash(@Nullable Object value) {
    if (value instanceof String text) {
      return text.hashCode();
    } else if (value instanceof Long number) {
      return hashLong(number);
    }
    return value == null ? 0 : hashOtherwise(value);
  }

  private static int hashOtherwise(Object value) {
    int hash = 1;
    if (value instanceof Double boxed) {
      double number = boxed;
      return hashLong(
          (double) (long) number == number ? (long) number : Double.doubleToLongBits(number));
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        hash = combine(hash, hash(element));
      }
    } else if (value instanceof Map<?, ?> map) {
      for (var entry : map.entrySet()) {
        hash += combine(combine(1, hash(entry.getKey())), hash(entry.getValue()));
      }
    } else {
      hash = value.hashCode();
    }
    return hash;
  }

  /** Unlike {@link Long#hashCode}, does not collide on two small numbers packed into one. */
  private static int hashLong(long number) {
    return (int) number + (int) (number >> 32) * 0x9E3779B1;
  }

  /** Folds one more hash into a running one, so that grids of small numbers do not collide. */
  public static int combine(int running, int next) {
    int mixed = (running ^ next) * 0x9E3779B1;
    return mixed ^ (mixed >>> 15);
  }

  /** Returns an integer if both are integers, else a float. */
  public static Number add(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      try {
        return Math.addExact(x, y);
      } catch (ArithmeticException e) {
        throw new IllegalArgumentException(x + " + " + y + " does not fit in a 64-bit integer", e);
      }
    }
    return a.doubleValue() + b.doubleValue();
  }
}
