package dev.dengon.patterns;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.time.Duration;
import java.util.Optional;

/**
 * A stream that any number of producers append to, and whose elements each go to one consumer, in
 * the order of their positions.
 */
public final class InStream {
  private final Space space;
  private final Sequence elements;

  private InStream(Space space, Sequence elements) {
    this.space = space;
    this.elements = elements;
  }

  /** Returns the stream of this name, which starts empty unless it exists. */
  public static InStream open(Space space, String name) {
    return new InStream(space, Sequence.open(space, "in-stream", name));
  }

  /** Adds an element at the end, and returns its position. */
  public long append(Tuple element) throws InterruptedException {
    return elements.append(element, WriteOptions.DEFAULT);
  }

  /** Waits for the first element and removes it. A caller that then dies takes it along. */
  public Element take() throws InterruptedException {
    return Element.from(space.take(template()));
  }

  public Optional<Element> take(Duration timeout) throws InterruptedException {
    return space.take(template(), timeout).map(Element::from);
  }

  /** Returns how many elements wait to be taken. */
  public long size() {
    return space.count(template());
  }

  /**
   * Returns the template for the first element, which is the oldest match. Claim it, or give it to
   * {@link Workers}, for elements that must survive their consumer; {@link Element#from} unpacks
   * what it matches.
   */
  public Template template() {
    return elements.at(Long.class);
  }
}
