package dev.dengon.raft;

import dev.dengon.Limits;
import dev.dengon.command.Partitioning;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How a {@link RaftNode} is set up. Start from {@link #of}.
 *
 * @param node this node's name among the peers; ignored without peers
 * @param peers Raft addresses by name. The node binds its own entry and reaches the others at
 *     theirs. None makes a single server
 * @param groups how many Raft groups share the spaces. 0 is what the directory has, or for a new
 *     one 1 alone and the number of peers in a cluster
 * @param clientAddress where other nodes send clients. With port 0 it is where the server listens
 * @param memoryOnly which spaces, by name, are kept out of the log
 */
public record NodeOptions(
    Path directory,
    String node,
    Map<String, InetSocketAddress> peers,
    int groups,
    InetSocketAddress clientAddress,
    Limits limits,
    Predicate<String> memoryOnly,
    Map<String, Partitioning> partitioned) {
  public NodeOptions {
    peers = Map.copyOf(peers);
    partitioned = Map.copyOf(partitioned);
  }

  /** Returns the options of a single server. */
  public static NodeOptions of(Path directory) {
    return new NodeOptions(
        directory,
        "",
        Map.of(),
        0,
        InetSocketAddress.createUnresolved("127.0.0.1", 0),
        Limits.DEFAULT,
        _ -> false,
        Map.of());
  }

  public NodeOptions withDirectory(Path directory) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withNode(String node) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withPeers(Map<String, InetSocketAddress> peers) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withGroups(int groups) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withClientAddress(InetSocketAddress clientAddress) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withLimits(Limits limits) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withMemoryOnly(Predicate<String> memoryOnly) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }

  public NodeOptions withPartitioned(Map<String, Partitioning> partitioned) {
    return new NodeOptions(
        directory, node, peers, groups, clientAddress, limits, memoryOnly, partitioned);
  }
}
