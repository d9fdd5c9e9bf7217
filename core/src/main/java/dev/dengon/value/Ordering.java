package dev.dengon.value;

import dev.dengon.Bytes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The order that ranges use. Only values of one kind compare. */
public final class Ordering {
  /** The kind of NaN and of all that no range matches. */
  public static final int NONE = 0;

  private static final int NUMBER = 1;
  private static final int STRING = 2;
  private static final int TIMESTAMP = 3;
  private static final int BYTES = 4;

  private Ordering() {}

  public static int kind(@Nullable Object value) {
    if (value instanceof Long) {
      return NUMBER;
    } else if (value instanceof Double number) {
      return number.isNaN() ? NONE : NUMBER;
    } else if (value instanceof String) {
      return STRING;
    } else if (value instanceof Instant) {
      return TIMESTAMP;
    }
    return value instanceof Bytes ? BYTES : NONE;
  }

  /** Compares two values of the same {@link #kind}, exactly. */
  public static int compare(Object a, Object b) {
    if (a instanceof Long x) {
      return b instanceof Long y ? Long.compare(x, y) : compareMixed(x, (Double) b);
    } else if (a instanceof Double x) {
      // Adding zero turns -0.0 into 0.0.
      return b instanceof Long y ? -compareMixed(y, x) : Double.compare(x + 0.0, (Double) b + 0.0);
    } else if (a instanceof String x) {
      return compareByCodePoint(x, (String) b);
    } else if (a instanceof Instant x) {
      return x.compareTo((Instant) b);
    }
    return ((Bytes) a).compareTo((Bytes) b);
  }

  /**
   * Returns a number that orders like the value wherever two such numbers differ, so that a search
   * seldom has to follow a pointer to the value.
   */
  public static long abbreviate(Object value) {
    if (value instanceof Number number) {
      long bits = Double.doubleToLongBits(number.doubleValue() + 0.0);
      return bits ^ ((bits >> 63) >>> 1);
    } else if (value instanceof Instant instant) {
      return instant.getEpochSecond() * 128 + instant.getNano() / 8_000_000;
    } else if (value instanceof String text) {
      long prefix = 0;
      for (int i = 0, shift = 56; i < text.length() && shift >= 0; i++, shift -= 7) {
        int letter = Math.min(text.charAt(i), 127);
        prefix |= (long) letter << shift;
        if (letter == 127) {
          break;
        }
      }
      return prefix;
    }
    return 0;
  }

  private static int compareMixed(long integer, double number) {
    if (number >= 0x1p63) {
      return -1;
    }
    long whole = (long) number;
    return integer != whole
        ? Long.compare(integer, whole)
        : Double.compare((double) whole, number + 0.0);
  }

  /** Orders as UTF-8 does, so that clients in every language agree. */
  private static int compareByCodePoint(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
