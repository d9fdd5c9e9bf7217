package dev.dengon.patterns;

import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.util.List;

/**
 * Tuples {@code (kind + ".element", name, position, [fields])}, and the register that holds the
 * next free position. The two kinds of stream differ only in how they get elements out.
 */
record Sequence(Register end) {
  static Sequence open(Space space, String kind, String name) {
    return new Sequence(Register.open(space, kind, name));
  }

  /** Numbers the element and writes it in one step, so no position stays empty. */
  long append(Tuple element, WriteOptions options) throws InterruptedException {
    Output numbered =
        Output.of(elementKind(), end.name(), Output.valueOf(Register.NUMBER), element);
    return end.getAndAdd(1, numbered.with(options));
  }

  Template at(Object position) {
    return Template.of(elementKind(), end.name(), position, List.class);
  }

  private String elementKind() {
    return end.kind() + ".element";
  }
}
