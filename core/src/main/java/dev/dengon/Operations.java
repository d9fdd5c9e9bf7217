package dev.dengon;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The verbs that a {@link Space} and a {@link Transaction} share. Each call is atomic.
 *
 * <p>Of several matches the highest priority wins, then the oldest. A call that times out or is
 * interrupted has changed nothing. If a tuple was granted before the interrupt was seen, the call
 * returns it with the thread's interrupt flag set. A timeout of zero or less does not wait.
 *
 * <p>Any call may throw a {@link DengonException}.
 */
public interface Operations {
  /**
   * Adds a tuple. Every blocked reader sees it, and the longest-waiting taker gets it.
   *
   * @throws SpaceFullException if the memory budget has no room for it
   */
  default Lease write(Tuple tuple) {
    return write(tuple, WriteOptions.DEFAULT);
  }

  Lease write(Tuple tuple, WriteOptions options);

  /** Writes {@link Tuple#from} of a record. */
  default Lease write(Record record) {
    return write(Tuple.from(record));
  }

  /** Writes all the tuples in order, or none of them. */
  default List<Lease> writeAll(Collection<Tuple> tuples) {
    return writeAll(tuples, WriteOptions.DEFAULT);
  }

  default List<Lease> writeAll(Collection<Tuple> tuples, WriteOptions options) {
    List<Write> writes = new ArrayList<>(tuples.size());
    for (Tuple tuple : tuples) {
      writes.add(new Write(tuple, options));
    }
    return writeBatch(writes);
  }

  /** Like {@link #writeAll}, where each tuple has its own options. */
  List<Lease> writeBatch(List<Write> writes);

  /** Writes the tuple unless an equal one is present. */
  default Optional<Lease> writeIfAbsent(Tuple tuple) {
    return writeIfAbsent(Template.exactly(tuple), tuple);
  }

  /**
   * Writes the tuple unless something matches the template. Held, delayed and uncommitted tuples
   * count as present; dead letters do not.
   */
  default Optional<Lease> writeIfAbsent(Template template, Tuple tuple) {
    return writeIfAbsent(template, tuple, WriteOptions.DEFAULT);
  }

  Optional<Lease> writeIfAbsent(Template template, Tuple tuple, WriteOptions options);

  /**
   * Removes the first match, if there is one, and writes the tuple. A delayed match is replaced
   * too. While every match is locked by another transaction the call waits, since writing then
   * could leave two.
   */
  default Replacement replace(Template template, Tuple tuple) throws InterruptedException {
    return replace(template, tuple, WriteOptions.DEFAULT);
  }

  Replacement replace(Template template, Tuple tuple, WriteOptions options)
      throws InterruptedException;

  /** Waits for a match and returns it, leaving it in the space. */
  Tuple read(Template template) throws InterruptedException;

  Optional<Tuple> read(Template template, Duration timeout) throws InterruptedException;

  /** Returns a match if one is available now. */
  Optional<Tuple> tryRead(Template template);

  /** Like {@link #tryRead}, but waits while every match is locked by another transaction. */
  Optional<Tuple> readIfExists(Template template, Duration timeout) throws InterruptedException;

  /** Returns every match that is available now, in order. */
  default List<Tuple> readAll(Template template) {
    return readAll(template, Integer.MAX_VALUE);
  }

  List<Tuple> readAll(Template template, int limit);

  /**
   * Waits for a match and removes it. Outside a transaction the tuple is handed over at most once:
   * a caller that dies afterwards takes it along. For work that must survive, {@link Space#claim}.
   */
  Tuple take(Template template) throws InterruptedException;

  Optional<Tuple> take(Template template, Duration timeout) throws InterruptedException;

  /** Removes and returns a match if one is available now. */
  Optional<Tuple> tryTake(Template template);

  /** Like {@link #tryTake}, but waits while every match is locked by another transaction. */
  Optional<Tuple> takeIfExists(Template template, Duration timeout) throws InterruptedException;

  /** Removes and returns every match that is available now, in order. */
  default List<Tuple> takeAll(Template template) {
    return takeAll(template, Integer.MAX_VALUE);
  }

  List<Tuple> takeAll(Template template, int limit);

  /** Waits for a first match, then takes up to {@code limit}. Returns none if time runs out. */
  List<Tuple> takeAll(Template template, int limit, Duration timeout) throws InterruptedException;

  /** Returns how many matches can be read now. It locks none of them. */
  long count(Template template);

  default <R extends Record> R read(RecordTemplate<R> typed) throws InterruptedException {
    return typed.toRecord(read(typed.template()));
  }

  default <R extends Record> Optional<R> read(RecordTemplate<R> typed, Duration timeout)
      throws InterruptedException {
    return read(typed.template(), timeout).map(typed::toRecord);
  }

  default <R extends Record> Optional<R> tryRead(RecordTemplate<R> typed) {
    return tryRead(typed.template()).map(typed::toRecord);
  }

  default <R extends Record> List<R> readAll(RecordTemplate<R> typed) {
    return typed.toRecords(readAll(typed.template()));
  }

  /**
   * Takes a record. The template checks the name, the number of components and the types of the
   * primitive ones.
   *
   * @throws UnusableTupleException holding the tuple, if it does not fit the record otherwise
   */
  default <R extends Record> R take(RecordTemplate<R> typed) throws InterruptedException {
    return typed.toRecord(take(typed.template()));
  }

  default <R extends Record> Optional<R> take(RecordTemplate<R> typed, Duration timeout)
      throws InterruptedException {
    return take(typed.template(), timeout).map(typed::toRecord);
  }

  default <R extends Record> Optional<R> tryTake(RecordTemplate<R> typed) {
    return tryTake(typed.template()).map(typed::toRecord);
  }

  default <R extends Record> List<R> takeAll(RecordTemplate<R> typed) {
    return typed.toRecords(takeAll(typed.template()));
  }

  default long count(RecordTemplate<?> typed) {
    return count(typed.template());
  }
}
