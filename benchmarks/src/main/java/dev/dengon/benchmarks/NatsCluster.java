package dev.dengon.benchmarks;

import dev.dengon.benchmarks.channels.NatsWorker;
import dev.dengon.benchmarks.harness.Child;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.Nats;
import io.nats.client.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Three {@code nats-server}s with JetStream, on loopback, and a connection to the first. */
record NatsCluster(List<Child> processes, Connection connection) {
  static final String PROGRAM = "nats-server";

  static NatsCluster start() throws IOException, InterruptedException {
    List<String> routes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      routes.add("nats://" + Machine.HOST + ":" + Machine.freePort());
    }
    List<Child> processes = new ArrayList<>();
    int port = 0;
    for (String route : routes) {
      port = Machine.freePort();
      Child process =
          Child.startQuietly(
              List.of(
                  PROGRAM,
                  "--jetstream",
                  "--store_dir",
                  Machine.scratch().toString(),
                  "--addr",
                  Machine.HOST,
                  "--port",
                  "" + port,
                  "--server_name",
                  "node" + processes.size(),
                  "--cluster_name",
                  "bench",
                  "--cluster",
                  route,
                  "--routes",
                  String.join(",", routes)));
      process.awaitLine("Server is ready", _ -> {});
      processes.add(process);
    }
    return new NatsCluster(
        processes,
        Nats.connect(
            Options.builder()
                .server("nats://" + Machine.HOST + ":" + port)
                .errorListener(new ErrorListener() {})
                .build()));
  }

  /** Makes the work queue, once the servers have elected a leader. */
  void createQueue() throws IOException, JetStreamApiException, InterruptedException {
    for (int tries = 1; ; tries++) {
      try {
        NatsWorker.createQueue(connection);
        return;
      } catch (IOException | JetStreamApiException notYet) {
        if (tries == 30) {
          throw notYet;
        }
        Thread.sleep(500);
      }
    }
  }
}
