package dev.dengon.acceptance.cluster;

import static dev.dengon.acceptance.support.Conditions.await;

import dev.dengon.acceptance.support.Call;
import dev.dengon.client.Cluster;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Placement;
import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** Real nodes in this JVM, on loopback, with a relay on each link so that it can be cut. */
public final class TestCluster implements AutoCloseable {
  /** Below the ports that the system hands out, so that one stays free while its node is down. */
  private static final AtomicInteger PORTS =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(10_000, 30_000));

  private record Link(String from, String to) {}

  private static final String CLIENTS = "clients";

  private final Path root;
  private final UnaryOperator<NodeOptions> nodeOptions;
  private final ServerOptions serverOptions;
  private final Map<String, Node> nodes = new TreeMap<>();
  private final Map<Link, Relay> relays = new HashMap<>();

  /** One node, running or not. It keeps its ports. */
  public final class Node {
    private final String name;
    private final int raftPort = freePort();
    private final int clientPort = freePort();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private Path directory;
    private Server server;

    private Node(String name) {
      this.name = name;
      this.directory = root.resolve(name);
    }

    /** Starts it with these peers, which include itself, or with none as a single server. */
    public Node start(String... peers) throws IOException {
      Map<String, InetSocketAddress> addresses = new HashMap<>();
      for (String peer : peers) {
        int port = node(peer).raftPort;
        addresses.put(peer, local(peer.equals(name) ? port : relay(name, peer, port).port()));
      }
      NodeOptions options =
          NodeOptions.of(directory)
              .withNode(name)
              .withPeers(addresses)
              .withClientAddress(local(relay(CLIENTS, name, clientPort).port()));
      RaftNode node = RaftNode.open(nodeOptions.apply(options), notices::add);
      server = Server.start(serverOptions.withListen(local(clientPort)), node);
      node.ready().join();
      return this;
    }

    public void stop() {
      if (server != null) {
        server.close();
      }
      server = null;
    }

    /** Stops it, and has it start with this directory in future. */
    public Node moveTo(Path other) {
      stop();
      directory = other;
      return this;
    }

    public String name() {
      return name;
    }

    public Path directory() {
      return directory;
    }

    public Server server() {
      return server;
    }

    public List<String> notices() {
      return notices;
    }

    public String raftAddress() {
      return Addresses.format(local(raftPort));
    }

    public String url(String space) {
      return "dengon://127.0.0.1:" + relays.get(new Link(CLIENTS, name)).port() + "/" + space;
    }

    public Cluster admin() {
      return Cluster.at(url("default"));
    }

    /** Cuts it off from the other nodes. */
    public void isolate() {
      relays.forEach(
          (link, relay) -> {
            if (link.from.equals(name) || (link.to.equals(name) && !link.from.equals(CLIENTS))) {
              relay.freeze();
            }
          });
    }

    /** Makes it silent toward clients too, as a paused process is. */
    public void silence() {
      isolate();
      relays.get(new Link(CLIENTS, name)).freeze();
    }
  }

  public TestCluster(
      Path root, UnaryOperator<NodeOptions> nodeOptions, ServerOptions serverOptions) {
    this.root = root;
    this.nodeOptions = nodeOptions;
    this.serverOptions = serverOptions;
  }

  public TestCluster(Path root) {
    this(root, options -> options, ServerOptions.DEFAULT);
  }

  /** Starts the nodes a, b and c, and returns once every group has a leader. */
  public TestCluster startThree() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      node(name).start("a", "b", "c");
    }
    for (Node node : nodes.values()) {
      await(() -> isWhole(node.admin().status()));
    }
    return this;
  }

  private static boolean isWhole(ClusterStatus status) {
    // Ratis does not count the vote of a node whose log is still empty.
    return !status.groups().isEmpty()
        && status.groups().stream().allMatch(group -> group.leader() != null)
        && status.members().stream().allMatch(member -> member.reachable() && member.lag() == 0);
  }

  public Node node(String name) {
    return nodes.computeIfAbsent(name, Node::new);
  }

  /** Returns the leader of a space's group, as soon as {@code witness} knows of one. */
  public Node leaderOf(String space, Node witness) {
    AtomicReference<String> leader = new AtomicReference<>();
    await(
        () -> {
          List<ClusterStatus.Group> groups = witness.admin().status().groups();
          leader.set(groups.get(Placement.groupOf(space, groups.size())).leader());
          return leader.get() != null;
        });
    return node(leader.get());
  }

  /** Returns the running nodes but this one. */
  public List<Node> others(Node node) {
    return nodes.values().stream()
        .filter(other -> !other.equals(node) && other.server != null)
        .toList();
  }

  public void heal() {
    relays.values().forEach(Relay::thaw);
  }

  private Relay relay(String from, String to, int port) throws IOException {
    Link link = new Link(from, to);
    if (!relays.containsKey(link)) {
      relays.put(link, new Relay(port));
    }
    return relays.get(link);
  }

  private static InetSocketAddress local(int port) {
    return InetSocketAddress.createUnresolved("127.0.0.1", port);
  }

  public static int freePort() {
    while (true) {
      try (var probe =
          new ServerSocket(PORTS.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (IOException taken) {
        // The next one may be free.
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Relay relay : relays.values()) {
      relay.close();
    }
    nodes.values().stream()
        .map(node -> Call.start(Executors.callable(node::stop)))
        .toList()
        .forEach(Call::result);
  }
}
