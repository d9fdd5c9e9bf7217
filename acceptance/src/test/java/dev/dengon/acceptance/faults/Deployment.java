package dev.dengon.acceptance.faults;

import static java.util.stream.Collectors.joining;

import dev.dengon.DengonException;
import dev.dengon.client.Cluster;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A single server or a cluster, as processes behind a {@link Network}. */
final class Deployment implements AutoCloseable {
  private static final int MAX_LAG = 10;

  final Network network;

  private final Path directory;
  private final Launch launch;
  private final int size;
  private final List<Node> members = new ArrayList<>();
  private final List<Node> everStarted = new CopyOnWriteArrayList<>();
  private final Thread killAtExit = new Thread(() -> everStarted.forEach(Node::kill));

  Deployment(Path directory, Launch launch, int size) throws IOException {
    this.directory = Files.createDirectories(directory);
    this.launch = launch;
    this.size = size;
    this.network = new Network(sites().size());
    Runtime.getRuntime().addShutdownHook(killAtExit);
  }

  /** A cluster has one site to spare, for a newcomer. */
  List<Integer> sites() {
    return IntStream.rangeClosed(1, size == 1 ? 1 : size + 1).boxed().toList();
  }

  void start() throws IOException {
    Map<String, Integer> founders = new TreeMap<>();
    IntStream.rangeClosed(1, size).forEach(site -> founders.put("n" + site, site));
    for (String name : founders.keySet()) {
      members.add(startNode(name, founders));
    }
    awaitHealthy();
  }

  private Node startNode(String name, Map<String, Integer> peers) throws IOException {
    int site = peers.get(name);
    List<String> options = new ArrayList<>(List.of("--listen", network.clientAddress(site)));
    if (size > 1) {
      String addresses =
          peers.entrySet().stream()
              .map(peer -> peer.getKey() + "=" + network.raftAddress(peer.getValue()))
              .collect(joining(","));
      options.addAll(List.of("--node", name, "--peers", addresses));
    }
    Node node = new Node(name, site, directory, launch, options);
    node.start();
    everStarted.add(node);
    return node;
  }

  List<Node> members() {
    return List.copyOf(members);
  }

  List<Node> membersBut(Node node) {
    return members.stream().filter(member -> member != node).toList();
  }

  /** Returns a URL with every site in it, so that it outlasts the members. */
  String url(String space) {
    return url(sites().stream(), space);
  }

  String url(List<Node> nodes, String space) {
    return url(nodes.stream().map(node -> node.site), space);
  }

  private String url(Stream<Integer> sites, String space) {
    return sites.map(network::clientAddress).collect(joining(",", "dengon://", "/" + space));
  }

  /** Returns the name of a space in each Raft group. */
  List<String> spaces() {
    Map<Integer, String> byGroup = new TreeMap<>();
    for (int i = 0; byGroup.size() < size; i++) {
      byGroup.putIfAbsent(Placement.groupOf("space" + i, size), "space" + i);
    }
    return List.copyOf(byGroup.values());
  }

  Node leaderOf(int group) {
    if (size == 1) {
      return members.getFirst();
    }
    return Patience.retry(
        "group " + group + " to have a leader",
        () -> {
          String leader = cluster().status().groups().get(group).leader();
          return members.stream()
              .filter(member -> member.name.equals(leader))
              .findAny()
              .orElseThrow(() -> new DengonException("no member leads"));
        });
  }

  /** Waits until every member is ready and has caught up. */
  void awaitHealthy() {
    Patience.await(
        "every member to be ready",
        () -> {
          members.forEach(Node::requireRunning);
          return members.stream().allMatch(Node::isReady);
        });
    for (Node node : members) {
      Patience.await(
          node + " to catch up",
          () -> {
            members.forEach(Node::requireRunning);
            return hasCaughtUp(node);
          });
    }
  }

  /** Under load, a member is nearly always a few entries behind. */
  boolean hasCaughtUp(Node node) throws InterruptedException {
    if (size == 1 || !node.isReady()) {
      return node.isReady();
    }
    ClusterStatus status = Patience.retry("the cluster's status", () -> cluster().status());
    boolean caughtUp =
        !status.groups().isEmpty()
            && status.groups().stream().allMatch(group -> group.leader() != null)
            && status.members().stream()
                .anyMatch(
                    member ->
                        member.name().equals(node.name)
                            && member.reachable()
                            && member.lag() < MAX_LAG);
    if (!caughtUp) {
      // Each status costs every node some work.
      Thread.sleep(100);
    }
    return caughtUp;
  }

  Node addMember() throws IOException {
    Map<String, Integer> peers = new TreeMap<>();
    members.forEach(member -> peers.put(member.name, member.site));
    String name = "n" + (everStarted.size() + 1);
    peers.put(
        name,
        sites().stream().filter(site -> !peers.containsValue(site)).findFirst().orElseThrow());
    Node node = startNode(name, peers);
    Patience.await(name + " to be ready", () -> node.isReady() || node.hasEnded());
    node.requireRunning();
    Cluster cluster = cluster();
    members.add(node);
    change("adding " + name, () -> cluster.add(name, network.raftAddress(node.site)));
    return node;
  }

  /** A removed node's process has to end by itself. */
  void removeMember(Node node) {
    members.remove(node);
    change("removing " + node, () -> cluster().remove(node.name));
    node.awaitEnd();
  }

  private static void change(String what, Runnable change) {
    Patience.retry(what, Executors.callable(change, true));
  }

  private Cluster cluster() {
    return Cluster.at(url(members, "default"));
  }

  /** Leaves a file beside the nodes' logs, with a line for each item. */
  void keep(String name, Collection<?> items) throws IOException {
    Files.write(directory.resolve(name), items.stream().map(String::valueOf).toList());
  }

  @Override
  public void close() throws IOException {
    everStarted.forEach(Node::kill);
    everStarted.forEach(Node::awaitEnd);
    Runtime.getRuntime().removeShutdownHook(killAtExit);
    network.close();
  }
}
