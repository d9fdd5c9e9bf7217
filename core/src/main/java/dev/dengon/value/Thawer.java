package dev.dengon.value;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns frozen values back into the Java types that callers ask for. */
public final class Thawer {
  private Thawer() {}

  /** Converts a value that must not be null; {@code place} names it in the error. */
  @SuppressWarnings("unchecked")
  public static <T> T thawNonNull(@Nullable Object value, Class<T> type, String place) {
    if (value == null) {
      throw mismatch(null, type, place);
    }
    return (T) requireNonNull(thaw(value, type, place));
  }

  static @Nullable Object thaw(@Nullable Object value, Type declared, String place) {
    Type type = upperBound(declared);
    Class<?> raw = rawClass(type);
    if (value == null) {
      if (raw.isPrimitive()) {
        throw mismatch(null, raw, place);
      }
      return null;
    }
    Class<?> wanted = boxed(raw);
    Object thawed;
    if (value instanceof List<?> list) {
      thawed = thawList(list, type, place);
    } else if (value instanceof Map<?, ?> map) {
      thawed = wanted.isRecord() ? RecordType.of(wanted).fromMap(map) : thawMap(map, type, place);
    } else if (wanted.isInstance(value)) {
      return value;
    } else if (value instanceof Number number) {
      thawed = thawNumber(number, wanted);
    } else if (value instanceof String text) {
      thawed = thawString(text, wanted);
    } else {
      thawed = value instanceof Bytes bytes ? bytes.toArray() : null;
    }
    if (!wanted.isInstance(thawed)) {
      throw mismatch(value, raw, place);
    }
    return thawed;
  }

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  private static Type upperBound(Type type) {
    if (type instanceof WildcardType wildcard) {
      return upperBound(wildcard.getUpperBounds()[0]);
    }
    return type instanceof TypeVariable<?> variable ? upperBound(variable.getBounds()[0]) : type;
  }

  private static Class<?> rawClass(Type type) {
    if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    } else if (type instanceof GenericArrayType array) {
      return rawClass(upperBound(array.getGenericComponentType())).arrayType();
    }
    return (Class<?>) type;
  }

  private static Object thawList(List<?> list, Type type, String place) {
    Class<?> raw = rawClass(type);
    if (raw == Tuple.class) {
      return Tuple.copyOf(list);
    } else if (raw == double[].class && list.stream().allMatch(Number.class::isInstance)) {
      return list.stream().mapToDouble(element -> ((Number) element).doubleValue()).toArray();
    } else if (raw.isArray()) {
      Type element =
          type instanceof GenericArrayType generic
              ? generic.getGenericComponentType()
              : raw.componentType();
      Object array = Array.newInstance(raw.componentType(), list.size());
      for (int i = 0; i < list.size(); i++) {
        Array.set(array, i, thaw(list.get(i), element, place));
      }
      return array;
    } else if (raw == List.class && type instanceof ParameterizedType generic) {
      List<@Nullable Object> thawed = new ArrayList<>(list.size());
      for (Object element : list) {
        thawed.add(thaw(element, generic.getActualTypeArguments()[0], place));
      }
      return Collections.<@Nullable Object>unmodifiableList(thawed);
    }
    return list;
  }

  private static Object thawMap(Map<?, ?> map, Type type, String place) {
    if (rawClass(type) != Map.class || !(type instanceof ParameterizedType generic)) {
      return map;
    }
    Type[] arguments = generic.getActualTypeArguments();
    Map<@Nullable Object, @Nullable Object> thawed = new LinkedHashMap<>();
    map.forEach(
        (key, value) ->
            thawed.put(thaw(key, arguments[0], place), thaw(value, arguments[1], place)));
    return Collections.<@Nullable Object, @Nullable Object>unmodifiableMap(thawed);
  }

  private static @Nullable Object thawNumber(Number number, Class<?> wanted) {
    long whole = number.longValue();
    if (wanted == Double.class) {
      return number.doubleValue();
    } else if (wanted == Float.class) {
      return number.floatValue();
    } else if (!Values.equal(number, whole)) {
      return null;
    } else if (wanted == Integer.class && (int) whole == whole) {
      return (int) whole;
    } else if (wanted == Short.class && (short) whole == whole) {
      return (short) whole;
    } else if (wanted == Byte.class && (byte) whole == whole) {
      return (byte) whole;
    }
    return whole;
  }

  private static @Nullable Object thawString(String text, Class<?> wanted) {
    if (wanted.isEnum()) {
      for (Object constant : wanted.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(text)) {
          return constant;
        }
      }
    } else if (wanted == UUID.class) {
      try {
        return UUID.fromString(text);
      } catch (IllegalArgumentException malformed) {
        return null;
      }
    } else if (wanted == Character.class && text.length() == 1) {
      return text.charAt(0);
    }
    return null;
  }

  private static IllegalArgumentException mismatch(
      @Nullable Object value, Class<?> type, String place) {
    String found =
        value == null ? "null" : "the " + ValueType.of(value).label() + " " + Describe.value(value);
    return new IllegalArgumentException(
        place + " holds " + found + ", which is no " + type.getSimpleName());
  }
}
