package dev.dengon.examples;

import static dev.dengon.Match.between;
import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * An array with a tuple for each element. Processes update different elements without meeting, and
 * a range picks out a slice. Here the array is a histogram of dice throws.
 */
final class SharedArray {
  private static final int LENGTH = 13;
  private static final int PLAYERS = 6;

  private SharedArray() {}

  static void run(Space space, Report report) throws InterruptedException {
    space.writeAll(IntStream.range(0, LENGTH).mapToObj(i -> Tuple.of("array", i, 0)).toList());

    Parallel.run(
        PLAYERS,
        player -> {
          for (int sum : throwsOf(player)) {
            space.exchange(
                List.of(Input.take(Template.of("array", sum, bind("count")))),
                List.of(Output.of("array", sum, Output.valueOf("count").plus(1))));
          }
        });

    long[] counts = new long[LENGTH];
    for (Tuple element : space.readAll(Template.of("array", between(2, 12), Long.class))) {
      counts[element.getInt(1)] = element.getLong(2);
    }
    long[] expected = new long[LENGTH];
    IntStream.range(0, PLAYERS).flatMap(p -> IntStream.of(throwsOf(p))).forEach(i -> expected[i]++);
    report.say("throws of two dice, by their sum: " + Arrays.toString(counts));
    report.check("the same as the sequential result", counts, expected);
  }

  private static int[] throwsOf(int player) {
    Random dice = new Random(player);
    return IntStream.generate(() -> dice.nextInt(1, 7) + dice.nextInt(1, 7)).limit(300).toArray();
  }
}
