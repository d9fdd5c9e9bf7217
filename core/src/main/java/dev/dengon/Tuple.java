package dev.dengon;

import dev.dengon.value.Describe;
import dev.dengon.value.Freezer;
import dev.dengon.value.Measure;
import dev.dengon.value.RecordType;
import dev.dengon.value.Thawer;
import dev.dengon.value.Values;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of values.
 *
 * <p>A field is null, a {@link Boolean}, {@link Long}, {@link Double}, {@link String}, {@link
 * Bytes}, {@link Instant} or {@link Extension}, or an unmodifiable {@link List} or {@link Map} of
 * these. {@link #of} also takes narrower numbers, arrays, enums (by name), UUIDs (as strings),
 * records (as maps) and tuples (as lists), and copies whatever could change. Numbers are equal by
 * value, so {@code Tuple.of(1)} equals {@code Tuple.of(1.0)}.
 */
public final class Tuple {
  private final @Nullable Object[] fields;
  private final long measure;

  private Tuple(@Nullable Object[] fields) {
    this.fields = fields;
    this.measure = Freezer.freezeAll(fields, 0);
  }

  /**
   * Returns a tuple of these fields.
   *
   * @throws IllegalArgumentException if a field is not a value that a tuple can hold
   */
  public static Tuple of(@Nullable Object... fields) {
    if (fields == null) {
      return new Tuple(new Object[1]);
    }
    @Nullable Object[] copy = new Object[fields.length];
    System.arraycopy(fields, 0, copy, 0, copy.length);
    return new Tuple(copy);
  }

  /** Returns a tuple with a field for each element. */
  public static Tuple copyOf(List<? extends @Nullable Object> fields) {
    return of(fields.toArray());
  }

  /** Returns the record's simple class name followed by its components. */
  public static Tuple from(Record record) {
    return new Tuple(RecordType.of(record.getClass()).toFields(record));
  }

  /**
   * Returns the record that {@link #from} would turn into this tuple.
   *
   * @throws IllegalArgumentException naming the component that does not fit
   */
  public <R extends Record> R as(Class<R> type) {
    return type.cast(RecordType.of(type).fromFields(fields()));
  }

  public int size() {
    return fields.length;
  }

  public @Nullable Object get(int index) {
    return fields[index];
  }

  /** Returns the fields as an unmodifiable list. */
  public List<@Nullable Object> fields() {
    return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(fields));
  }

  public String getString(int index) {
    return fields[index] instanceof String text ? text : get(index, String.class);
  }

  /** Returns an integer field, or a float that is a whole number. */
  public long getLong(int index) {
    return fields[index] instanceof Long number ? number : get(index, Long.class);
  }

  /** Like {@link #getLong}, and fails if the value does not fit in an {@code int}. */
  public int getInt(int index) {
    return fields[index] instanceof Long number && number.intValue() == number
        ? number.intValue()
        : get(index, Integer.class);
  }

  /** Returns a float or integer field. */
  public double getDouble(int index) {
    return fields[index] instanceof Double number ? number : get(index, Double.class);
  }

  public boolean getBoolean(int index) {
    return get(index, Boolean.class);
  }

  /** Returns a copy of a bytes field. */
  public byte[] getBytes(int index) {
    return get(index, byte[].class);
  }

  public Instant getInstant(int index) {
    return get(index, Instant.class);
  }

  @SuppressWarnings("unchecked")
  public List<@Nullable Object> getList(int index) {
    return get(index, List.class);
  }

  @SuppressWarnings("unchecked")
  public Map<@Nullable Object, @Nullable Object> getMap(int index) {
    return get(index, Map.class);
  }

  /**
   * Returns a field as any type that {@link #of} accepts, such as {@code double[].class}, an enum
   * or a record.
   *
   * @throws IllegalArgumentException if the field is null or holds something else
   */
  public <T> T get(int index, Class<T> type) {
    return Thawer.thawNonNull(fields[index], type, "field " + index);
  }

  /** Returns the size of this tuple as MessagePack, in bytes. */
  public int encodedSize() {
    return Measure.bytes(measure);
  }

  /** Returns how deep arrays and maps nest inside the fields; 0 if there are none. */
  public int depth() {
    return Measure.depth(measure) - 1;
  }

  /** Returns the bytes that this tuple takes of a memory budget while it is stored. */
  public long weight() {
    return Measure.weight(measure);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tuple tuple && Values.equal(fields(), tuple.fields());
  }

  @Override
  public int hashCode() {
    return Values.hash(fields());
  }

  /** Returns a short form for people to read, with long values cut. */
  @Override
  public String toString() {
    return Describe.sequence("(", fields(), ")");
  }
}
