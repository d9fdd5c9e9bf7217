package dev.dengon.patterns;

import dev.dengon.Tuple;

/**
 * A tuple in a stream.
 *
 * @param position where it is in the stream, from 0
 */
public record Element(long position, Tuple tuple) implements ReadStream.Item {
  /** Unpacks the form in which a stream keeps an element in its space. */
  public static Element from(Tuple stored) {
    return new Element(stored.getLong(2), stored.get(3, Tuple.class));
  }
}
