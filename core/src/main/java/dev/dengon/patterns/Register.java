package dev.dengon.patterns;

import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * The one tuple {@code (kind, name, number)} at the heart of a pattern. It only ever changes by an
 * exchange, so no caller holds it, and none can take it along by dying.
 */
record Register(Space space, String kind, String name) {
  /** The variable that {@link #take} binds the number to. */
  static final String NUMBER = "number";

  /** Returns the register, which starts at 0 unless it exists. */
  static Register open(Space space, String kind, String name) {
    return open(space, kind, name, 0);
  }

  static Register open(Space space, String kind, String name, long initial) {
    Register register = new Register(space, kind, name);
    space.writeIfAbsent(register.holding(Long.class), Tuple.of(kind, name, initial));
    return register;
  }

  static long numberIn(Tuple register) {
    return register.getLong(2);
  }

  Template holding(Object match) {
    return Template.of(kind, name, match);
  }

  Input take(Object match) {
    return Input.take(holding(bind(NUMBER, match)));
  }

  /** The output that puts back what {@link #take} took, changed by this amount. */
  Output plus(long amount) {
    return Output.of(kind, name, Output.valueOf(NUMBER).plus(amount));
  }

  long get() throws InterruptedException {
    return numberIn(space.read(holding(Long.class)));
  }

  /** Adds to the number and writes the other outputs in one step. Returns the number before. */
  long getAndAdd(long amount, Output... others) throws InterruptedException {
    List<Output> outputs = new ArrayList<>(List.of(others));
    outputs.add(plus(amount));
    return numberIn(space.exchange(List.of(take(Long.class)), outputs).getFirst());
  }
}
