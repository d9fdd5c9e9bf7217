package dev.dengon.benchmarks;

import static dev.dengon.benchmarks.harness.Target.speedAtLeast;

import dev.dengon.Space;
import dev.dengon.benchmarks.channels.Channel;
import dev.dengon.benchmarks.channels.JedisList;
import dev.dengon.benchmarks.channels.JedisWorker;
import dev.dengon.benchmarks.channels.LettuceList;
import dev.dengon.benchmarks.channels.LettuceWorker;
import dev.dengon.benchmarks.channels.SpaceChannel;
import dev.dengon.benchmarks.channels.WorkerChannel;
import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.benchmarks.harness.Side;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A Dengon server against a Redis server, each in a process of its own on this machine. In the
 * durable workloads both sync before they reply.
 */
final class Loopback {
  private static final String DURABLE = "durable";
  private static final int MANY = 50;
  private static final int BATCH = 100;
  private static final ThreadFactory PLATFORM = Thread.ofPlatform().factory();
  private static final ThreadFactory VIRTUAL = Thread.ofVirtual().factory();

  /** How one caller's channel is made from each kind of connection. */
  private record Channels<C extends Channel>(
      Function<Space, C> dengon,
      Function<RedisServer, C> jedis,
      BiFunction<RedisServer, RedisAsyncCommands<byte[], byte[]>, C> lettuce) {}

  private static final Channels<Channel.Batching> LISTS =
      new Channels<>(
          space -> new SpaceChannel(space, "task"),
          redis -> new JedisList(redis.connectJedis()),
          (_, connection) -> new LettuceList(connection));

  private static final Channels<Channel> WORKERS =
      new Channels<>(
          space -> new WorkerChannel(space, "job"),
          redis -> new JedisWorker(redis.connectJedis(), redis.stream()),
          (redis, connection) -> new LettuceWorker(connection, redis.stream()));

  private Loopback() {}

  static List<Workload> workloads() {
    return List.of(
        workload(
            "loopback-1",
            "write + take, 1 caller",
            1,
            1,
            LISTS,
            all -> Traffic.pairs(PLATFORM, all)),
        workload(
            "loopback-platform",
            "write + take, 50 callers on platform threads",
            2,
            MANY,
            LISTS,
            all -> Traffic.pairs(PLATFORM, all)),
        workload(
            "loopback-virtual",
            "write + take, 50 callers on virtual threads",
            2,
            MANY,
            LISTS,
            all -> Traffic.pairs(VIRTUAL, all)),
        workload(
            "loopback-batch",
            "write + take in batches of 100, 1 caller",
            2,
            1,
            LISTS,
            all -> Traffic.batches(BATCH, PLATFORM, all)),
        workload(
            "loopback-claim",
            "write + claim + commit, 50 workers, against Redis Streams",
            2,
            MANY,
            WORKERS,
            all -> Traffic.pairs(VIRTUAL, all)),
        workload(
            "durable-1",
            "write + take, 1 caller, synced",
            0.6,
            1,
            LISTS,
            all -> Traffic.pairs(PLATFORM, all)),
        workload(
            "durable-platform",
            "write + take, 50 callers on platform threads, synced",
            2,
            MANY,
            LISTS,
            all -> Traffic.pairs(PLATFORM, all)),
        workload(
            "durable-virtual",
            "write + take, 50 callers on virtual threads, synced",
            2,
            MANY,
            LISTS,
            all -> Traffic.pairs(VIRTUAL, all)),
        workload(
            "durable-batch",
            "write + take in batches of 100, 50 callers, synced",
            2,
            MANY,
            LISTS,
            all -> Traffic.batches(BATCH, VIRTUAL, all)));
  }

  private static <C extends Channel> Workload workload(
      String name,
      String summary,
      double ratio,
      int callers,
      Channels<C> channels,
      Function<List<C>, Contender> traffic) {
    boolean durable = name.startsWith(DURABLE);
    return new Workload(
        durable ? DURABLE : "loopback",
        name,
        summary,
        bench ->
            Machine.has(RedisServer.PROGRAM)
                ? bench.compare(
                    speedAtLeast(ratio),
                    new Sides<>(callers, channels, traffic).all(bench.settings(), durable))
                : bench.skip(Machine.missing(RedisServer.PROGRAM, "redis")));
  }

  private record Sides<C extends Channel>(
      int callers, Channels<C> channels, Function<List<C>, Contender> traffic) {
    List<Side<Contender>> all(Settings settings, boolean durable) {
      RedisServer redis = new RedisServer(durable);
      List<Side<Contender>> sides = new ArrayList<>();
      sides.add(
          new Side<>(
              "Dengon",
              () -> {
                DengonServer server =
                    durable ? DengonServer.startDurable(settings) : DengonServer.start(settings);
                Space shared = Space.open(server.url());
                return against(server.process(), () -> channels.dengon().apply(shared));
              }));
      sides.add(
          new Side<>(
              "Redis, Jedis", () -> against(redis.process(), () -> channels.jedis().apply(redis))));
      sides.add(
          new Side<>(
              "Redis, Lettuce",
              () -> {
                var shared = redis.connectLettuce();
                return against(redis.process(), () -> channels.lettuce().apply(redis, shared));
              }));
      if (callers > 1) {
        sides.add(
            new Side<>(
                "Redis, Lettuce unshared",
                () ->
                    against(
                        redis.process(),
                        () -> channels.lettuce().apply(redis, redis.connectLettuce()))));
      }
      return sides;
    }

    private Contender against(Child server, Supplier<C> caller) {
      Contender contender = traffic.apply(Stream.generate(caller).limit(callers).toList());
      return window -> {
        window.charge(server);
        return contender.run(window);
      };
    }
  }
}
