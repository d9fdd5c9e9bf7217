package dev.dengon.patterns;

import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Tuples that come out last in, first out. The tuple {@code ("stack", name, size)} joins with the
 * element {@code ("stack.element", name, size, [fields])}, so each call is one atomic exchange.
 */
public final class Stack {
  private static final String ELEMENT = "stack.element";

  private final Space space;
  private final Register size;
  private final List<Input> top;

  private Stack(Space space, Register size) {
    this.space = space;
    this.size = size;
    Template topElement = Template.of(ELEMENT, size.name(), bind(Register.NUMBER), List.class);
    this.top = List.of(size.take(Long.class), Input.take(topElement));
  }

  /** Returns the stack of this name, which starts empty unless it exists. */
  public static Stack open(Space space, String name) {
    return new Stack(space, Register.open(space, "stack", name));
  }

  public void push(Tuple element) throws InterruptedException {
    size.getAndAdd(
        1, Output.of(ELEMENT, size.name(), Output.valueOf(Register.NUMBER).plus(1), element));
  }

  /** Waits for an element and removes the newest. A caller that then dies takes it along. */
  public Tuple pop() throws InterruptedException {
    return elementOf(space.exchange(top, List.of(size.plus(-1))));
  }

  public Optional<Tuple> pop(Duration timeout) throws InterruptedException {
    return space.exchange(top, List.of(size.plus(-1)), timeout).map(Stack::elementOf);
  }

  /** Returns the newest element, if there is one, and leaves it there. */
  public Optional<Tuple> peek() throws InterruptedException {
    List<Input> reads = top.stream().map(input -> Input.read(input.template())).toList();
    return space.exchange(reads, List.of(), Duration.ZERO).map(Stack::elementOf);
  }

  public long size() throws InterruptedException {
    return size.get();
  }

  private static Tuple elementOf(List<Tuple> top) {
    return Element.from(top.getLast()).tuple();
  }
}
