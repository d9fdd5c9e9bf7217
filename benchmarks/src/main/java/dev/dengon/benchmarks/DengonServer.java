package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.util.List;

/** A Dengon server in a process of its own, on a free loopback port. */
record DengonServer(Child process, String url) {
  private static final String READY = "ready ";

  static DengonServer start(Settings settings) throws IOException {
    Child process =
        Child.start(Child.java(settings.serverJvmFlags(), DengonServer.class, List.of()));
    String ready = process.awaitLine(READY + "dengon://", System.err::println);
    return new DengonServer(process, ready.substring(READY.length()));
  }

  static DengonServer startDurable(Settings settings) throws IOException {
    DurableServer server = DurableServer.start(settings);
    return new DengonServer(server.process(), server.url());
  }

  static void main() throws IOException, InterruptedException {
    try (Server server = Server.start(ServerOptions.anyPort())) {
      System.out.println(READY + server.url("bench"));
      server.awaitClose();
    }
  }
}
