package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.patterns.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** A stack. One process sees last in, first out; among many, each element is popped once. */
final class SharedStack {
  private static final int PROCESSES = 4;
  private static final int EACH = 100;

  private SharedStack() {}

  static void run(Space space, Report report) throws InterruptedException {
    Stack stack = Stack.open(space, "plates");
    List<String> plates = List.of("red", "green", "blue");
    for (String plate : plates) {
      stack.push(Tuple.of(plate));
    }
    List<String> popped = new ArrayList<>();
    while (stack.size() > 0) {
      popped.add(stack.pop().getString(0));
    }
    report.check("pushed " + plates + ", popped " + plates.reversed(), popped, plates.reversed());

    Queue<Integer> numbers = new ConcurrentLinkedQueue<>();
    Parallel.run(
        2 * PROCESSES,
        process -> {
          for (int i = 0; i < EACH; i++) {
            if (process < PROCESSES) {
              stack.push(Tuple.of(process * EACH + i));
            } else {
              numbers.add(stack.pop().getInt(0));
            }
          }
        });
    report.check(
        "each of " + PROCESSES * EACH + " numbers pushed at once was popped once",
        numbers.stream().sorted().toList(),
        IntStream.range(0, PROCESSES * EACH).boxed().toList());
  }
}
