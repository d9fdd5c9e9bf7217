package dev.dengon;

import dev.dengon.value.RecordType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A template for the tuples that {@link Tuple#from} makes of one record class.
 *
 * {@snippet :
 * Order order = space.take(Template.forRecord(Order.class).where(Order::price, atLeast(10)));
 * }
 */
public final class RecordTemplate<R extends Record> {
  /** A method reference to one of a record's accessors. */
  @FunctionalInterface
  public interface Accessor<R> extends Serializable {
    @Nullable Object get(R record);
  }

  private final Class<R> type;
  private final Template template;

  private RecordTemplate(Class<R> type, Template template) {
    this.type = type;
    this.template = template;
  }

  static <R extends Record> RecordTemplate<R> of(Class<R> type) {
    return new RecordTemplate<>(type, RecordType.of(type).template());
  }

  /**
   * Returns a template that also wants this value or {@link Match} in one component.
   *
   * @throws IllegalArgumentException if the component could never hold the value
   */
  public RecordTemplate<R> where(Accessor<R> component, Object match) {
    RecordType recordType = RecordType.of(type);
    int position = recordType.positionOf(component);
    Object[] fields = template.fields().toArray();
    fields[position + 1] = recordType.checked(position, Match.of(match));
    return new RecordTemplate<>(type, Template.of(fields));
  }

  /** Returns the plain template, as for a claim's input. */
  public Template template() {
    return template;
  }

  R toRecord(Tuple tuple) {
    return toRecords(List.of(tuple)).getFirst();
  }

  List<R> toRecords(List<Tuple> tuples) {
    try {
      List<R> records = new ArrayList<>(tuples.size());
      for (Tuple tuple : tuples) {
        records.add(tuple.as(type));
      }
      return Collections.unmodifiableList(records);
    } catch (IllegalArgumentException e) {
      throw new UnusableTupleException(e, tuples);
    }
  }

  @Override
  public String toString() {
    return template.toString();
  }
}
