package dev.dengon.value;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.LimitException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The size of a frozen value, packed into a long: its bytes as MessagePack, how many objects it
 * takes, and its depth. Limits count these and never the heap, so that every JVM agrees on them.
 */
public final class Measure {
  /** Deeper values are refused outright, which also stops a list that contains itself. */
  public static final int MAX_DEPTH = 255;

  /** What an object costs on the heap beyond its content, with its share of an index. */
  public static final int BYTES_PER_OBJECT = 32;

  private static final long MAX_BYTES = (1L << 30) - 1;
  private static final long MAX_OBJECTS = (1L << 26) - 1;

  private Measure() {}

  public static int bytes(long measure) {
    return (int) (measure & MAX_BYTES);
  }

  static int objects(long measure) {
    return (int) ((measure >>> 30) & MAX_OBJECTS);
  }

  public static int depth(long measure) {
    return (int) (measure >>> 56);
  }

  /** Returns the value's share of a memory budget. */
  public static long weight(long measure) {
    return bytes(measure) + (long) BYTES_PER_OBJECT * objects(measure);
  }

  /** Measures a frozen value. */
  public static long of(@Nullable Object value) {
    if (value instanceof String text) {
      return ofString(text);
    } else if (value instanceof Long number) {
      return ofInteger(number);
    } else if (value instanceof Bytes bytes) {
      return pack(bytes.size() + 1L + lengthBytes(bytes.size()), 2, 0);
    } else if (value instanceof Double) {
      return scalar(9);
    } else if (value instanceof FrozenList list) {
      return list.measure;
    } else if (value instanceof FrozenMap map) {
      return map.measure;
    } else if (value instanceof Instant instant) {
      long seconds = instant.getEpochSecond();
      return scalar(
          seconds >>> 34 != 0 ? 15 : instant.getNano() == 0 && seconds >>> 32 == 0 ? 6 : 10);
    } else if (value instanceof Extension extension) {
      int size = extension.data().size();
      return pack(
          size + 2L + (size <= 16 && Integer.bitCount(size) == 1 ? 0 : lengthBytes(size)), 3, 0);
    }
    return scalar(1);
  }

  static long ofString(String text) {
    long length = utf8Length(text);
    long objects = 1 + (length == text.length() ? 0 : widening(text, length) / BYTES_PER_OBJECT);
    return pack(length + 1 + (length < 32 ? 0 : lengthBytes(length)), objects, 0);
  }

  /** One letter beyond Latin-1 makes all of a string take two bytes a char on the heap. */
  private static long widening(String text, long utf8Length) {
    return allBitsOf(text) <= 0xff ? 0 : Math.max(0, 2L * text.length() - utf8Length);
  }

  static long ofInteger(long number) {
    if (number >= -32 && number < 128) {
      return scalar(1);
    }
    long magnitude = number < 0 ? ~number << 1 : number;
    return scalar(magnitude >>> 32 != 0 ? 9 : 1 + lengthBytes(magnitude));
  }

  /** Measures an array or map from the sums over its contents. */
  static long ofContainer(int size, long bytes, long objects, int deepest) {
    if (deepest >= MAX_DEPTH) {
      throw tooDeep();
    }
    return pack(bytes + (size < 16 ? 1 : size < 65_536 ? 3 : 5), objects + 2, deepest + 1);
  }

  static LimitException tooDeep() {
    return new LimitException(
        "a value nests more than " + MAX_DEPTH + " deep, or contains itself (limit: nesting)");
  }

  private static long scalar(int bytes) {
    return bytes | 1L << 30;
  }

  private static long pack(long bytes, long objects, int depth) {
    if (bytes > MAX_BYTES || objects > MAX_OBJECTS) {
      throw new LimitException(
          "a value of " + bytes + " bytes is too large for any tuple (limit: tuple-bytes)");
    }
    return bytes | objects << 30 | (long) depth << 56;
  }

  private static int lengthBytes(long length) {
    return length < 256 ? 1 : length < 65_536 ? 2 : 4;
  }

  private static int allBitsOf(String text) {
    int all = 0;
    for (int i = 0; i < text.length(); i++) {
      all |= text.charAt(i);
    }
    return all;
  }

  private static long utf8Length(String text) {
    return allBitsOf(text) < 0x80 ? text.length() : utf8LengthBeyondAscii(text);
  }

  private static long utf8LengthBeyondAscii(String text) {
    long length = 0;
    for (int i = 0; i < text.length(); ) {
      int letter = text.codePointAt(i);
      if (letter >= Character.MIN_SURROGATE && letter <= Character.MAX_SURROGATE) {
        throw new IllegalArgumentException(
            "a string has half of a surrogate pair at index " + i + ", which UTF-8 cannot carry");
      }
      length += letter < 0x80 ? 1 : letter < 0x800 ? 2 : letter < 0x10000 ? 3 : 4;
      i += Character.charCount(letter);
    }
    return length;
  }
}
