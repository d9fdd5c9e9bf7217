package dev.dengon.benchmarks;

import static dev.dengon.benchmarks.harness.Target.speedAtLeast;
import static java.util.Objects.requireNonNull;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Channel;
import dev.dengon.benchmarks.channels.NatsWorker;
import dev.dengon.benchmarks.channels.WorkerChannel;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Series;
import dev.dengon.benchmarks.harness.Settings;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import dev.dengon.benchmarks.harness.Window;
import dev.dengon.client.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Three nodes on this machine. */
final class Replicated {
  private static final int WORKERS = 50;

  /** Three JVMs that share few cores take this long to compile their code. */
  private static final Duration WARM_UP = Duration.ofSeconds(20);

  private Replicated() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload(
            "cluster",
            "cluster-claim",
            "write + claim + commit, 50 workers, three nodes, against JetStream",
            Replicated::claims),
        new Workload(
            "cluster",
            "failover",
            "leader killed, until the next acknowledged write",
            Replicated::failover));
  }

  private static Verdict claims(Bench bench) throws Exception {
    if (!Machine.has(NatsCluster.PROGRAM)) {
      return bench.skip(Machine.missing(NatsCluster.PROGRAM, NatsCluster.PROGRAM));
    }
    bench.note(
        "Dengon syncs on a majority before each reply. NATS has its default, and replies without a sync.");
    return bench.compare(
        speedAtLeast(2),
        List.of(
            new Side<>("Dengon", () -> dengonWorkers(bench.settings())),
            new Side<>("JetStream, 3 replicas", Replicated::natsWorkers)));
  }

  private static Contender dengonWorkers(Settings settings) throws Exception {
    Collection<DurableServer> nodes = DurableServer.startCluster(settings).values();
    Space space = Space.open(nodes.iterator().next().url());
    Contender workers =
        workers(
            nodes.stream().map(DurableServer::process).toList(),
            () -> new WorkerChannel(space, "job"));
    workers.run(new Window(settings.isQuick() ? settings.window() : WARM_UP));
    return workers;
  }

  private static Contender natsWorkers() throws Exception {
    NatsCluster cluster = NatsCluster.start();
    cluster.createQueue();
    return workers(cluster.processes(), () -> new NatsWorker(cluster.connection()));
  }

  private static Contender workers(List<Child> servers, Callable<Channel> worker) throws Exception {
    List<Channel> channels = new ArrayList<>();
    while (channels.size() < WORKERS) {
      channels.add(worker.call());
    }
    Contender contender = Traffic.pairs(Thread.ofVirtual().factory(), channels);
    return window -> {
      servers.forEach(window::charge);
      return contender.run(window);
    };
  }

  private static Verdict failover(Bench bench) throws Exception {
    return bench.gauge(2, "s", List.of(new Side<>("Dengon", () -> medianFailover(bench))));
  }

  private static double medianFailover(Bench bench) throws IOException {
    double[] seconds = new double[bench.settings().windows()];
    for (int run = 0; run < seconds.length; run++) {
      seconds[run] = failoverSeconds(DurableServer.startCluster(bench.settings()));
    }
    bench.note(
        "each time on a new cluster: "
            + Arrays.stream(seconds).mapToObj("%.2f s"::formatted).toList());
    return Series.median(seconds);
  }

  private static double failoverSeconds(Map<String, DurableServer> nodes) {
    String url = nodes.values().iterator().next().url();
    try (Space space = Space.open(url)) {
      int writes = 500;
      for (int i = 1; i < writes; i++) {
        space.write(Tuple.of("tick", i));
      }
      DurableServer leader =
          requireNonNull(nodes.get(Cluster.at(url).status().groups().getFirst().leader()));
      long start = System.nanoTime();
      leader.process().kill();
      space.write(Tuple.of("tick", writes));
      double seconds = (System.nanoTime() - start) / 1e9;
      Check.equal(writes, space.count(Template.all()), "tuples after the failover");
      return seconds;
    } finally {
      nodes.values().forEach(node -> node.process().kill());
    }
  }
}
