package dev.dengon.raft;

import dev.dengon.command.Partitioning;
import dev.dengon.value.Describe;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who a node is and which cluster it belongs to, as its directory records it. */
final class Identity {
  static final int MAX_GROUPS = 64;

  private static final String ID = "id";
  private static final String NODE = "node";
  static final String GROUPS = "groups";
  private static final String FOUNDERS = "founders";
  private static final String CLUSTER = "cluster";
  private static final String FORMED = "formed";
  private static final String REMOVED = "removed";

  final Member self;

  /** Raft addresses by name, as this node was given them. */
  final Map<String, String> peers = new TreeMap<>();

  private final NodeOptions options;
  private final DataDirectory directory;

  Identity(NodeOptions options, DataDirectory directory) throws IOException {
    this.options = options;
    this.directory = directory;
    options.peers().forEach((name, address) -> peers.put(name, Addresses.format(address)));
    if (directory.property(REMOVED) != null) {
      throw removal();
    }
    String name = isAlone() ? "" : options.node();
    String earlierName = directory.property(NODE);
    if (!isAlone() && !name.equals(earlierName)) {
      if (earlierName != null && !directory.isNew()) {
        throw new IllegalArgumentException(
            options.directory() + " belongs to the node " + earlierName + ", not to " + name);
      }
      directory.setProperty(NODE, name);
    }
    if (directory.property(ID) == null) {
      directory.setProperty(ID, UUID.randomUUID().toString());
    }
    self = new Member(required(ID), name, peers.getOrDefault(name, ""));
  }

  /** Refuses options that no directory could make good. */
  static void check(NodeOptions options) {
    if (options.groups() < 0 || options.groups() > MAX_GROUPS) {
      throw new IllegalArgumentException(
          "a node has 1 to " + MAX_GROUPS + " groups, but got " + options.groups());
    }
    Set<String> addresses = new HashSet<>();
    options
        .peers()
        .forEach(
            (name, address) -> {
              if (!addresses.add(Member.checkAddress(Member.checkName(name), address))) {
                throw new IllegalArgumentException(
                    "two peers have the address " + Addresses.format(address));
              }
            });
    if (!options.peers().isEmpty() && !options.peers().containsKey(options.node())) {
      throw new IllegalArgumentException(
          "the peers "
              + new TreeSet<>(options.peers().keySet())
              + " do not include this node, "
              + Describe.value(options.node()));
    }
  }

  boolean isAlone() {
    return peers.isEmpty();
  }

  Map<String, Partitioning> partitioned() {
    return options.partitioned();
  }

  /** Returns how many groups a cluster that this node founds has. */
  int wantedGroups() {
    return options.groups() > 0 ? options.groups() : Math.clamp(peers.size(), 1, MAX_GROUPS);
  }

  /** Returns the node's cluster, or null if it has yet to found or join one with its peers. */
  @Nullable Charter charter() throws IOException {
    String cluster = directory.property(CLUSTER);
    if (cluster != null) {
      List<Member> founders =
          Stream.of(required(FOUNDERS).split(",", -1))
              .filter(text -> !text.isEmpty())
              .map(Member::parse)
              .toList();
      return checked(new Charter(cluster, Integer.parseInt(required(GROUPS)), founders));
    } else if (directory.isNew() && !isAlone()) {
      return null;
    }
    // Groups without a cluster come from a backup, which no other node shares.
    String restored = directory.isNew() ? null : directory.property(GROUPS);
    int groups = restored != null ? Integer.parseInt(restored) : wantedGroups();
    return checked(new Charter(self.id(), groups, List.of(self)));
  }

  Charter checked(Charter charter) {
    if (options.groups() > 0 && options.groups() != charter.groups()) {
      throw new IllegalArgumentException(
          "the number of groups is fixed when data is first stored, and is "
              + charter.groups()
              + " here, not "
              + options.groups());
    }
    return charter;
  }

  /** Records the cluster before any group starts, and refuses to start a group that was lost. */
  void adopt(Charter charter) throws IOException {
    if (directory.property(CLUSTER) == null) {
      directory.setProperty(GROUPS, Integer.toString(charter.groups()));
      directory.setProperty(
          FOUNDERS,
          charter.founders().stream().map(Member::format).collect(Collectors.joining(",")));
      directory.setProperty(CLUSTER, charter.cluster());
    }
    for (int number = 0; number < charter.groups(); number++) {
      Path group = directory.raftRoot().resolve(Group.idOf(number).getUuid().toString());
      if (directory.property(FORMED) != null && !Files.isDirectory(group.resolve("current"))) {
        throw new DamageException(group.resolve("current"), "is missing");
      }
    }
  }

  /** Records that every group has its storage. */
  void formed() throws IOException {
    if (directory.property(FORMED) == null) {
      directory.setProperty(FORMED, "true");
    }
  }

  /** Records that the cluster has removed this node, and returns why it must stop. */
  IOException removed() throws IOException {
    directory.setProperty(REMOVED, "true");
    return removal();
  }

  private IOException removal() {
    return new IOException(
        "this node was removed from its cluster; to add it again, start it with an empty directory"
            + " in place of "
            + options.directory());
  }

  private String required(String property) throws IOException {
    String value = directory.property(property);
    if (value == null) {
      throw new DamageException(options.directory().resolve(Manifest.NAME), "lacks " + property);
    }
    return value;
  }
}
