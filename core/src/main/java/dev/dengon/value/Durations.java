package dev.dengon.value;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Durations as commands carry them, in milliseconds, and as people type them. */
public final class Durations {
  /** No limit, in milliseconds. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** A century. Anything longer would not fit in the engine's clock, and counts as forever. */
  private static final long MAX_SECONDS = 100L * 365 * 24 * 3600;

  private Durations() {}

  /** Rounds up, so that nothing ends early. Null is forever, and a negative duration is zero. */
  public static long toMillis(@Nullable Duration duration) {
    if (duration == null || duration.toSeconds() > MAX_SECONDS) {
      return FOREVER;
    }
    return duration.isNegative() ? 0 : Math.ceilDiv(duration.toNanos(), 1_000_000);
  }

  /** Returns the time, in nanoseconds, that is {@code millis} after {@code nanos}. */
  public static long after(long nanos, long millis) {
    return millis > MAX_SECONDS * 1000 ? FOREVER : nanos + Math.max(0, millis) * 1_000_000;
  }

  public static Duration requirePositive(Duration duration, String what) {
    if (!duration.isPositive()) {
      throw new IllegalArgumentException(what + " must be longer than zero");
    }
    return duration;
  }

  public static Duration requireNotNegative(Duration duration, String what) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(what + " cannot be negative");
    }
    return duration;
  }

  /**
   * Parses {@code 0}, or numbers with units as in {@code 500ms}, {@code 1.5s} and {@code 1h30m}.
   */
  public static Duration parse(String text) {
    String rest = text.strip().toLowerCase(Locale.ROOT);
    if (rest.equals("0")) {
      return Duration.ZERO;
    }
    var part =
        java.util.regex.Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d) ?").matcher(rest);
    Duration total = Duration.ZERO;
    do {
      if (!part.lookingAt()) {
        throw new IllegalArgumentException(
            "\"" + text + "\" is not a duration; give a unit, as in 500ms, 10s, 5m, 2h or 1d");
      }
      long unit =
          switch (part.group(2)) {
            case "ms" -> 1;
            case "s" -> 1000;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 86_400_000;
          };
      total =
          total.plusMillis(
              new BigDecimal(part.group(1))
                  .multiply(BigDecimal.valueOf(unit))
                  .setScale(0, java.math.RoundingMode.CEILING)
                  .longValueExact());
    } while (part.region(part.end(), rest.length()).regionStart() < rest.length());
    return total;
  }
}
