package dev.dengon.examples;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.util.stream.IntStream;

/**
 * A master fills a bag with tasks, and a worker on each core helps itself. Tasks differ in cost,
 * and the load evens out with no scheduler.
 */
final class TaskBag {
  private static final int TASKS = 100;
  private static final int RANGE = 20_000;

  private TaskBag() {}

  static void run(Space space, Report report) throws InterruptedException {
    WorkerOptions perCore =
        WorkerOptions.DEFAULT.withConcurrency(Runtime.getRuntime().availableProcessors());
    try (var _ = Workers.start(space, Template.of("task", Long.class), perCore, TaskBag::work)) {
      SpeedUp.measure(
          "primes below " + TASKS * RANGE,
          () -> IntStream.range(0, TASKS).mapToLong(TaskBag::countPrimes).sum(),
          () -> master(space),
          report);
    }
  }

  private static long master(Space space) throws InterruptedException {
    space.writeAll(IntStream.range(0, TASKS).mapToObj(task -> Tuple.of("task", task)).toList());
    long primes = 0;
    for (int i = 0; i < TASKS; i++) {
      primes += space.take(Template.of("result", Long.class)).getLong(1);
    }
    return primes;
  }

  private static void work(Claim task) {
    task.write(Tuple.of("result", countPrimes(task.tuple().getInt(1))));
  }

  private static long countPrimes(int task) {
    long primes = 0;
    for (int n = Math.max(2, task * RANGE); n < (task + 1) * RANGE; n++) {
      int divisor = 2;
      while (divisor * divisor <= n && n % divisor != 0) {
        divisor++;
      }
      if (divisor * divisor > n) {
        primes++;
      }
    }
    return primes;
  }
}
