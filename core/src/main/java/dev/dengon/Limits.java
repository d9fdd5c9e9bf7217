package dev.dengon;

import dev.dengon.value.Measure;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The bounds within which a space works. A call past one is refused with a {@link LimitException}
 * that names it. They are set by {@code dengon serve --limit NAME=VALUE} and {@code
 * mem:?NAME=VALUE}.
 */
public final class Limits {
  /** One bound. */
  public enum Limit {
    TUPLE_BYTES(16 << 20, 512 << 20, "bytes in a tuple or template"),
    FIELDS(1024, 65_535, "fields in a tuple or template"),
    NESTING(64, Measure.MAX_DEPTH - 8, "levels of nesting"),
    JOIN_INPUTS(16, 64, "inputs in a join"),
    JOIN_WORK(4_000_000, Long.MAX_VALUE, "tuples tried for one join"),
    WAITERS(fittingHeap(2_000_000, 3 << 10), Integer.MAX_VALUE, "blocked calls"),
    TRANSACTIONS(fittingHeap(1_000_000, 4 << 10), Integer.MAX_VALUE, "open transactions"),
    INDEXES(16, 1024, "indexes for tuples of one length"),
    SPACES(10_000, Integer.MAX_VALUE, "spaces"),
    /** By default a third of the heap, which leaves room for indexes, buffers and the collector. */
    MEMORY(Runtime.getRuntime().maxMemory() / 3, Long.MAX_VALUE / 4, "bytes of stored tuples"),
    CONNECTIONS(16_384, Integer.MAX_VALUE, "connections"),
    REQUEST_BYTES(
        Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 6), 1 << 30, "bytes in a request"),
    BUFFER_BYTES(fittingHeap(256 << 20, 4), Long.MAX_VALUE / 4, "bytes in buffers");

    private final long byDefault;
    private final long ceiling;
    private final String what;

    Limit(long byDefault, long ceiling, String what) {
      this.byDefault = byDefault;
      this.ceiling = ceiling;
      this.what = what;
    }

    /** Lowers a default on a small heap, so that a refusal comes before the heap runs out. */
    private static long fittingHeap(long most, long heapBytesForEach) {
      return Math.min(most, Runtime.getRuntime().maxMemory() / heapBytesForEach);
    }

    /** Returns the name of the setting, such as {@code tuple-bytes}. */
    public String setting() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static final Limits DEFAULT = defaults();

  private final long[] values;

  private Limits(long[] values) {
    this.values = values;
  }

  @SuppressWarnings("EnumOrdinal")
  private static Limits defaults() {
    long[] values = new long[Limit.values().length];
    for (Limit limit : Limit.values()) {
      values[limit.ordinal()] = limit.byDefault;
    }
    return new Limits(values);
  }

  @SuppressWarnings("EnumOrdinal")
  public long get(Limit limit) {
    return values[limit.ordinal()];
  }

  @SuppressWarnings("EnumOrdinal")
  public Limits with(Limit limit, long value) {
    if (value < 1 || value > limit.ceiling) {
      throw new IllegalArgumentException(
          "the limit " + limit.setting() + " is from 1 to " + limit.ceiling + ", but got " + value);
    }
    long[] changed = values.clone();
    changed[limit.ordinal()] = value;
    return new Limits(changed);
  }

  /** Raises a limit as far as it can go. */
  public Limits withHighest(Limit limit) {
    return with(limit, limit.ceiling);
  }

  /** Sets a limit by name, to a number that may end in k, m or g for powers of 1,024. */
  public Limits with(String setting, String value) {
    for (Limit limit : Limit.values()) {
      if (limit.setting().equalsIgnoreCase(setting)) {
        return with(limit, parseSize(setting, value));
      }
    }
    throw new IllegalArgumentException(
        "unknown limit \""
            + setting
            + "\"; the limits are "
            + Stream.of(Limit.values()).map(Limit::setting).toList());
  }

  /** Sets several limits by name. */
  public Limits with(Map<String, String> settings) {
    Limits limits = this;
    for (var setting : settings.entrySet()) {
      limits = limits.with(setting.getKey(), setting.getValue());
    }
    return limits;
  }

  /** Throws {@link #refusal} if {@code amount} is past the limit. */
  public void check(Limit limit, long amount) {
    if (amount > get(limit)) {
      throw refusal(limit, amount);
    }
  }

  /** Returns the exception that says {@code amount} is past the limit. */
  public LimitException refusal(Limit limit, long amount) {
    return new LimitException(
        amount + " " + limit.what + " is past the limit " + limit.setting() + "=" + get(limit));
  }

  private static long parseSize(String setting, String text) {
    var size =
        java.util.regex.Pattern.compile("(\\d{1,18}) ?(?:([kmg])(?:i?b)?)?")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "the limit " + setting + " takes a number such as 1000 or 64m, but got \"" + text + "\"");
    }
    long number = Long.parseLong(size.group(1));
    int shift = size.group(2) == null ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
    return number > Long.MAX_VALUE >> shift ? Long.MAX_VALUE : number << shift;
  }
}
