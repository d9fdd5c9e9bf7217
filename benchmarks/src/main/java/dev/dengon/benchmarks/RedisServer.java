package dev.dengon.benchmarks;

import dev.dengon.benchmarks.channels.RedisStream;
import dev.dengon.benchmarks.harness.Child;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** A {@code redis-server} on a free loopback port. It starts on first use. */
final class RedisServer {
  static final String PROGRAM = "redis-server";

  private static final String HOST = Machine.HOST;
  private static final int TIMEOUT_MILLIS = 60_000;

  private record Running(Child process, int port, RedisClient lettuce, RedisStream stream) {}

  private @Nullable Running running;

  private final boolean syncs;

  /** A server that syncs does so before each reply; any other keeps nothing on disk. */
  RedisServer(boolean syncs) {
    this.syncs = syncs;
  }

  Child process() {
    return running().process();
  }

  RedisStream stream() {
    return running().stream();
  }

  Jedis connectJedis() {
    return new Jedis(HOST, running().port(), TIMEOUT_MILLIS);
  }

  RedisAsyncCommands<byte[], byte[]> connectLettuce() {
    return running().lettuce().connect(ByteArrayCodec.INSTANCE).async();
  }

  private Running running() {
    if (running == null) {
      try {
        running = start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return running;
  }

  private Running start() throws IOException {
    int port = Machine.freePort();
    Path directory = Machine.scratch();
    Child process =
        Child.start(
            List.of(
                PROGRAM,
                "--bind",
                HOST,
                "--port",
                Integer.toString(port),
                "--save",
                "",
                "--appendonly",
                syncs ? "yes" : "no",
                "--appendfsync",
                "always",
                "--auto-aof-rewrite-percentage",
                "0",
                "--dir",
                directory.toString()));
    process.awaitLine("Ready to accept connections", _ -> {});
    return new Running(
        process,
        port,
        RedisClient.create(RedisURI.create(HOST, port)),
        new RedisStream(new Jedis(HOST, port, TIMEOUT_MILLIS)));
  }
}
