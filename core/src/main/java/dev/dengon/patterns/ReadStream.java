package dev.dengon.patterns;

import static dev.dengon.Match.above;
import static dev.dengon.Match.between;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.time.Duration;
import java.util.Optional;

/**
 * A stream that every reader sees in full and in order, and whose elements expire. Readers hold up
 * neither the producers nor each other. One that falls too far behind is told what it missed.
 */
public final class ReadStream {
  /** What a reader finds at its position. */
  public sealed interface Item permits Element, Gap {}

  /** The {@code count} elements from {@code position} on expired before the reader got to them. */
  public record Gap(long position, long count) implements Item {}

  /** A place in the stream, for one thread. It keeps nothing in the space. */
  public final class Reader {
    private long position;

    /** Every position below this has been written, so an element missing there has expired. */
    private long knownEnd;

    private Reader(long position) {
      this.position = position;
    }

    /** Returns where the next item starts; {@link ReadStream#readFrom} resumes there. */
    public long position() {
      return position;
    }

    /** Returns the next item. It waits only if nothing has been appended at this position yet. */
    public Item next() throws InterruptedException {
      if (position >= knownEnd) {
        knownEnd = Register.numberIn(space.read(passed()));
      }
      return advance();
    }

    public Optional<Item> next(Duration timeout) throws InterruptedException {
      if (position >= knownEnd) {
        Optional<Tuple> end = space.read(passed(), timeout);
        if (end.isEmpty()) {
          return Optional.empty();
        }
        knownEnd = Register.numberIn(end.get());
      }
      return Optional.of(advance());
    }

    private Template passed() {
      return elements.end().holding(above(position));
    }

    private Item advance() {
      Optional<Element> element = firstAt(position);
      if (element.isPresent()) {
        position++;
        return element.get();
      }
      long missedFrom = position;
      position = firstAt(between(position, knownEnd)).map(Element::position).orElse(knownEnd);
      return new Gap(missedFrom, position - missedFrom);
    }

    private Optional<Element> firstAt(Object positions) {
      return space.tryRead(elements.at(positions)).map(Element::from);
    }
  }

  private final Space space;
  private final Sequence elements;
  private final WriteOptions expiring;

  private ReadStream(Space space, String name, Duration retention) {
    this.space = space;
    this.expiring = WriteOptions.DEFAULT.withTtl(retention);
    this.elements = Sequence.open(space, "read-stream", name);
  }

  /**
   * Returns the stream of this name, which starts empty unless it exists.
   *
   * @param retention how long the elements appended through this handle stay
   */
  public static ReadStream open(Space space, String name, Duration retention) {
    return new ReadStream(space, name, retention);
  }

  /** Adds an element at the end, and returns its position. */
  public long append(Tuple element) throws InterruptedException {
    return elements.append(element, expiring);
  }

  /** Returns the position that the next element will get. */
  public long end() throws InterruptedException {
    return elements.end().get();
  }

  /** Returns a reader at a position: 0 for the start, {@link #end} for only what is to come. */
  public Reader readFrom(long position) {
    if (position < 0) {
      throw new IllegalArgumentException("a position cannot be negative, but got " + position);
    }
    return new Reader(position);
  }
}
