package dev.dengon.benchmarks;

import static dev.dengon.benchmarks.harness.Target.speedAtLeast;
import static dev.dengon.benchmarks.harness.Target.timeAtMost;

import dev.dengon.Space;
import dev.dengon.benchmarks.channels.Channel;
import dev.dengon.benchmarks.channels.ClaimChannel;
import dev.dengon.benchmarks.channels.QueueChannel;
import dev.dengon.benchmarks.channels.SpaceChannel;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import dev.dengon.benchmarks.harness.Window;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** An in-memory space used as a queue. */
final class Queues {
  private Queues() {}

  /** Builds a contender from named channels, which on Dengon's side share one space. */
  private interface Use extends Function<Function<String, Channel>, Contender> {}

  static List<Workload> workloads() {
    return List.of(
        againstQueue(
            "write-take",
            "write + take, one thread",
            0.4,
            open -> Traffic.pairs(open.apply("task"))),
        againstQueue(
            "task-bag-1",
            "1 producer and 1 consumer",
            0.6,
            open -> Traffic.taskBag(1, open.apply("task"))),
        againstQueue(
            "task-bag-4",
            "4 producers and 4 consumers",
            0.6,
            open -> Traffic.taskBag(4, open.apply("task"))),
        againstQueue(
            "ping-pong",
            "round trips between two threads",
            2,
            open -> Traffic.pingPong(open.apply("ping"), open.apply("pong"))),
        new Workload("memory", "idle", "CPU used while a taker waits", Queues::idle),
        new Workload(
            "memory",
            "claim-commit",
            "write + claim + commit against write + take",
            Queues::claimCommit));
  }

  private static Workload againstQueue(String name, String summary, double ratio, Use use) {
    List<Side<Contender>> sides =
        List.of(
            new Side<>("Dengon", () -> use.apply(channelsInOneSpace())),
            new Side<>(QueueChannel.LABEL, () -> use.apply(_ -> new QueueChannel())));
    return new Workload(
        "memory", name, summary, bench -> bench.compare(speedAtLeast(ratio), sides));
  }

  private static Function<String, Channel> channelsInOneSpace() {
    Space space = Space.open("mem:");
    return name -> new SpaceChannel(space, name);
  }

  private static Verdict claimCommit(Bench bench) throws Exception {
    return bench.compare(
        timeAtMost(3),
        List.of(
            new Side<>(
                "claim + commit",
                () -> Traffic.pairs(new ClaimChannel(Space.open("mem:"), "task"))),
            new Side<>("take", () -> Traffic.pairs(channelsInOneSpace().apply("task")))));
  }

  private static Verdict idle(Bench bench) throws Exception {
    Duration wait = bench.settings().window().multipliedBy(bench.settings().windows());
    return bench.gauge(
        0.1,
        "% of a core",
        List.of(
            new Side<>("Dengon", () -> idlePercent(channelsInOneSpace(), wait)),
            new Side<>(QueueChannel.LABEL, () -> idlePercent(_ -> new QueueChannel(), wait))));
  }

  private static double idlePercent(Function<String, Channel> open, Duration wait)
      throws Exception {
    Channel channel = open.apply("ping");
    // A busy spell first, so that anything that learns to spin has done so.
    Traffic.pingPong(channel, open.apply("pong")).run(new Window(wait.dividedBy(10)));
    try (ExecutorService taker = Executors.newSingleThreadExecutor()) {
      Future<Long> taken = taker.submit(channel::take);
      Thread.sleep(wait.dividedBy(10));
      long before = cpuNanosOfOtherThreads();
      Thread.sleep(wait);
      long used = cpuNanosOfOtherThreads() - before;
      channel.put(42);
      Check.equal(42, taken.get(), "id taken");
      channel.checkEmpty();
      return 100.0 * used / wait.toNanos();
    }
  }

  /** Finer than the process's CPU time, and leaves out the JVM's own compiling and housekeeping. */
  private static long cpuNanosOfOtherThreads() {
    var threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds())
        .filter(id -> id != Thread.currentThread().threadId())
        .map(threads::getThreadCpuTime)
        .sum();
  }
}
