package dev.dengon.examples;

import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A systolic matrix product. Rows of A flow rightward and columns of B downward through a grid of
 * cells. At each beat a cell waits for a value from either side, passes both on, and adds their
 * product to its sum.
 */
final class Systolic {
  private static final int SIZE = 6;

  private Systolic() {}

  static void run(Space space, Report report) throws InterruptedException {
    long[][] a = matrix(1);
    long[][] b = matrix(2);
    for (int beat = 0; beat < SIZE; beat++) {
      for (int edge = 0; edge < SIZE; edge++) {
        space.write(Tuple.of("rightward", edge, 0, beat, a[edge][beat]));
        space.write(Tuple.of("downward", 0, edge, beat, b[beat][edge]));
      }
    }

    long[][] product = new long[SIZE][SIZE];
    Parallel.run(SIZE * SIZE, i -> product[i / SIZE][i % SIZE] = cell(space, i / SIZE, i % SIZE));

    Stream.of(product).map(Arrays::toString).forEach(report::say);
    report.check("the same as the sequential product", product, multiply(a, b));
  }

  private static long cell(Space space, int row, int column) throws InterruptedException {
    long sum = 0;
    for (int beat = 0; beat < SIZE; beat++) {
      List<Tuple> pair =
          space.exchange(
              List.of(
                  Input.take(Template.of("rightward", row, column, beat, bind("a"))),
                  Input.take(Template.of("downward", row, column, beat, bind("b")))),
              List.of(
                  Output.of("rightward", row, column + 1, beat, Output.valueOf("a")),
                  Output.of("downward", row + 1, column, beat, Output.valueOf("b"))));
      sum += pair.get(0).getLong(4) * pair.get(1).getLong(4);
    }
    return sum;
  }

  private static long[][] multiply(long[][] a, long[][] b) {
    long[][] product = new long[SIZE][SIZE];
    for (int row = 0; row < SIZE; row++) {
      for (int column = 0; column < SIZE; column++) {
        for (int k = 0; k < SIZE; k++) {
          product[row][column] += a[row][k] * b[k][column];
        }
      }
    }
    return product;
  }

  private static long[][] matrix(int seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> random.longs(SIZE, -9, 10).toArray())
        .limit(SIZE)
        .toArray(long[][]::new);
  }
}
