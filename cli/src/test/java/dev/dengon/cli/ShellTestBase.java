package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A real server, and commands run against it in this JVM. */
abstract class ShellTestBase {
  Server server;
  Space space;

  record Result(int status, String out, String err) {
    /** Returns the lines printed by a command that must have succeeded. */
    List<String> lines() {
      assertThat(status).as(err).isZero();
      return out.lines().toList();
    }

    void failedWith(int expected, String... causes) {
      assertThat(err).contains(causes).doesNotContain("Exception", "\tat ");
      assertThat(status).as(err).isEqualTo(expected);
    }
  }

  /** A command on a thread of its own. Closing it stands for SIGTERM. */
  static final class Running implements AutoCloseable {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private FutureTask<Integer> status;
    private Thread thread;

    Result result() {
      try {
        return new Result(
            status.get(60, TimeUnit.SECONDS), out.toString(UTF_8), err.toString(UTF_8));
      } catch (Exception e) {
        throw new AssertionError(err.toString(UTF_8), e);
      }
    }

    Result stop() {
      thread.interrupt();
      return result();
    }

    @Override
    public void close() {
      stop();
    }
  }

  @BeforeEach
  void startServer() throws IOException {
    serve(Limits.DEFAULT);
  }

  @AfterEach
  void stopServer() {
    space.close();
    server.close();
  }

  void serve(Limits limits) throws IOException {
    if (server != null) {
      stopServer();
    }
    server = Server.start(ServerOptions.anyPort().withLimits(limits));
    space = Space.open(url());
  }

  String url() {
    return server.url("test");
  }

  Result run(String... args) {
    return pipe("", args);
  }

  Result pipe(String input, String... args) {
    return start(new ByteArrayInputStream(input.getBytes(UTF_8)), false, args).result();
  }

  Running start(String... args) {
    return start(InputStream.nullInputStream(), false, args);
  }

  Running start(InputStream in, boolean terminal, String... args) {
    Running running = new Running();
    Shell shell =
        new Shell(
            in,
            new Printer(running.out),
            new PrintStream(running.err, true, UTF_8),
            Map.of("DENGON_URL", url(), "PATH", System.getenv("PATH")),
            terminal,
            (_, _) -> {});
    running.status = new FutureTask<>(() -> Cli.run(shell, args));
    running.thread = Thread.ofPlatform().daemon().start(running.status);
    return running;
  }

  List<Tuple> stored() {
    return space.readAll(Template.all());
  }

  Status.Summary summary() {
    return space.admin().status().summary();
  }

  static void eventually(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(60)).until(condition);
  }
}
