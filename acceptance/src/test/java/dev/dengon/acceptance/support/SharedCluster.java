package dev.dengon.acceptance.support;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.acceptance.cluster.TestCluster;
import dev.dengon.journal.Storage;
import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Three nodes that last as long as this JVM, since forming a cluster takes seconds. Each test puts
 * servers with its own clock and limits in front of them, and drops its spaces when it ends. There
 * is one group, as the contract's neighbouring spaces share their limits exactly.
 */
final class SharedCluster {
  private static final Map<InetSocketAddress, RaftNode> NODES = new LinkedHashMap<>();

  private SharedCluster() {}

  static synchronized Host host(Limits limits, Clock clock) throws IOException {
    if (NODES.isEmpty()) {
      form();
    }
    ServerOptions options = ServerOptions.DEFAULT.withLimits(limits).withClock(clock);
    List<Server> servers = new ArrayList<>();
    for (var node : NODES.entrySet()) {
      Storage keptOpen = Storages.answering(node.getValue(), Map.of("close", true));
      servers.add(Server.start(options.withListen(node.getKey()), keptOpen));
    }
    Function<String, Space> opener =
        name -> Space.open(servers.getFirst().url(name) + "?lease=10m");
    return new Host(
        opener,
        () -> {
          try (Space cleaner = opener.apply(Contract.NAME)) {
            cleaner.admin().spaces().forEach(space -> cleaner.admin().drop(space.name()));
          } finally {
            servers.forEach(Server::close);
          }
        });
  }

  private static void form() throws IOException {
    Path root = Files.createTempDirectory("dengon-contract-");
    Map<String, InetSocketAddress> peers =
        Map.of("a", freeAddress(), "b", freeAddress(), "c", freeAddress());
    for (String name : peers.keySet()) {
      InetSocketAddress address = freeAddress();
      NodeOptions options = NodeOptions.of(root.resolve(name)).withNode(name).withPeers(peers);
      NODES.put(address, RaftNode.open(options.withGroups(1).withClientAddress(address)));
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  NODES.values().parallelStream().forEach(RaftNode::close);
                  Storages.delete(root);
                }));
    Conditions.await(() -> NODES.values().stream().noneMatch(node -> node.journals().isEmpty()));
  }

  private static InetSocketAddress freeAddress() {
    return InetSocketAddress.createUnresolved("127.0.0.1", TestCluster.freePort());
  }
}
