package dev.dengon;

import java.lang.invoke.MethodType;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of value that a field can hold. {@link #NUMBER} stands for INT and FLOAT together. */
public enum ValueType {
  NULL,
  BOOL,
  INT,
  FLOAT,
  NUMBER,
  STRING,
  BYTES,
  TIMESTAMP,
  ARRAY,
  MAP,
  EXTENSION;

  /** Returns the type of a value that came out of a tuple. */
  public static ValueType of(@Nullable Object value) {
    for (ValueType type : values()) {
      if (type.includes(value)) {
        return type;
      }
    }
    throw new IllegalArgumentException("not a tuple's value: " + value);
  }

  /** Returns the type with this {@link #label}. */
  public static ValueType named(String label) {
    for (ValueType type : values()) {
      if (type.label().equals(label)) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "unknown type \""
            + label
            + "\"; the types are "
            + Stream.of(values()).map(ValueType::label).toList());
  }

  /** Returns the type that instances of {@code type} have once inside a tuple. */
  static ValueType forClass(Class<?> type) {
    Class<?> boxed = type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    if (boxed == String.class) {
      return STRING;
    } else if (boxed == Long.class
        || boxed == Integer.class
        || boxed == Short.class
        || boxed == Byte.class) {
      return INT;
    } else if (boxed == Double.class || boxed == Float.class) {
      return FLOAT;
    } else if (boxed == Number.class) {
      return NUMBER;
    } else if (boxed == Boolean.class) {
      return BOOL;
    } else if (boxed == byte[].class || boxed == Bytes.class) {
      return BYTES;
    } else if (boxed == Instant.class) {
      return TIMESTAMP;
    } else if (boxed == Extension.class) {
      return EXTENSION;
    } else if (List.class.isAssignableFrom(boxed) || boxed.isArray() || boxed == Tuple.class) {
      return ARRAY;
    } else if (Map.class.isAssignableFrom(boxed)) {
      return MAP;
    }
    throw new IllegalArgumentException(
        "no field has the type "
            + type.getName()
            + (type.isRecord()
                ? "; for a record use Template.forRecord"
                : "; to match anything use any()"));
  }

  /** Returns whether a value that came out of a tuple has this type. */
  public boolean includes(@Nullable Object value) {
    return switch (this) {
      case NULL -> value == null;
      case BOOL -> value instanceof Boolean;
      case INT -> value instanceof Long;
      case FLOAT -> value instanceof Double;
      case NUMBER -> value instanceof Number;
      case STRING -> value instanceof String;
      case BYTES -> value instanceof Bytes;
      case TIMESTAMP -> value instanceof Instant;
      case ARRAY -> value instanceof List;
      case MAP -> value instanceof Map;
      case EXTENSION -> value instanceof Extension;
    };
  }

  /** Returns the name used in JSON, on the wire and in messages, such as {@code int}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
