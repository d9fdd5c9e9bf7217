package dev.dengon.benchmarks;

import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.benchmarks.channels.SpaceChannel;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Sample;
import dev.dengon.benchmarks.harness.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Drives a store that keeps its size with operations on random keys. */
final class Probes {
  private Probes() {}

  /** One operation, which checks its own result. */
  @FunctionalInterface
  interface Probe {
    void at(int key) throws Exception;
  }

  /** Probes keys below {@code keys} from one thread, and after each window checks the store. */
  static Contender random(int keys, Probe probe, Runnable check) {
    return window -> {
      Sample sample =
          window.time(
              () -> {
                ThreadLocalRandom random = ThreadLocalRandom.current();
                long count = 0;
                do {
                  probe.at(random.nextInt(keys));
                  count++;
                } while (window.isOpen());
                return count;
              });
      check.run();
      return sample;
    };
  }

  /** Returns the check that a space holds this many tuples and blocked calls. */
  static Runnable holds(Space space, int tuples, int waiters) {
    return () -> {
      Status.Summary summary = SpaceChannel.summary(space);
      Check.equal(tuples, summary.available(), "tuples stored");
      Check.equal(waiters, summary.waiters(), "blocked calls");
    };
  }

  /** Returns the numbers below {@code count}, in the same random order each time. */
  static int[] shuffled(int count) {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(numbers, new SplittableRandom(count));
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Returns Dengon at a large size as the first side, and at a small size as its reference. */
  static List<Side<Contender>> atSizes(
      int large, int small, String what, IntFunction<Contender> setUp) {
    return IntStream.of(large, small)
        .mapToObj(
            size ->
                new Side<>(
                    String.format(Locale.ROOT, "%,d %s", size, what), () -> setUp.apply(size)))
        .toList();
  }
}
