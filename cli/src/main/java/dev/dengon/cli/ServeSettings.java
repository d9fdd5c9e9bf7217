package dev.dengon.cli;

import dev.dengon.Limits;
import dev.dengon.command.Layout;
import dev.dengon.command.Partitioning;
import dev.dengon.command.SpaceNames;
import dev.dengon.raft.NodeOptions;
import dev.dengon.server.ServerOptions;
import dev.dengon.value.Describe;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a server is told, first by its config file and then by its options. */
final class ServeSettings {
  static final String DEFAULT_DIRECTORY = "dengon-data";
  static final List<String> KEYS =
      List.of("listen", "data", "memory", "node", "peers", "groups", "memory-only");

  private InetSocketAddress listen = ServerOptions.DEFAULT.listen();
  private Path data = Path.of(DEFAULT_DIRECTORY);
  private boolean memory;
  private @Nullable String node;
  private Map<String, InetSocketAddress> peers = Map.of();
  private int groups;
  private Limits limits = Limits.DEFAULT;
  private List<String> memoryOnly = List.of();
  private final Map<String, Partitioning> partitioned = new HashMap<>();

  /** Sets one of {@link #KEYS}. */
  void set(String key, String value) {
    if (value.isBlank() && !key.equals("memory-only")) {
      throw new IllegalArgumentException(key + " needs a value");
    }
    switch (key) {
      case "listen" -> listen = Addresses.parse(value);
      case "data" -> data = Path.of(value);
      case "memory" -> memory = truth(key, value);
      case "node" -> node = value;
      case "peers" -> peers = peers(value);
      case "groups" -> groups = number(key, value, 1);
      case "memory-only" -> memoryOnly = items(value).map(ServeSettings::namePattern).toList();
      default -> throw new AssertionError(key);
    }
  }

  void setLimit(String name, String value) {
    limits = limits.with(name, value);
  }

  void split(String space, String keyField, String partitions) {
    partitioned.put(
        SpaceNames.check(space),
        new Partitioning(number("field", keyField, 0), number("partitions", partitions, 0)));
  }

  ServerOptions serverOptions() throws IOException {
    // Refused here, a bad address leaves no data directory behind.
    var _ = Addresses.loopbackOnly(listen);
    return ServerOptions.DEFAULT.withListen(listen).withLimits(limits);
  }

  /** Returns null for a server that keeps nothing on disk. */
  @Nullable NodeOptions nodeOptions() {
    if (memory) {
      if (node != null || !peers.isEmpty() || groups != 0) {
        throw new IllegalArgumentException(
            "a server in memory has no Raft log, so it takes no --node, --peers or --groups. For a"
                + " cluster that stores nothing, put memory-only = * in its config");
      }
      return null;
    }
    if (node == null ? !peers.isEmpty() : !peers.containsKey(node)) {
      throw new IllegalArgumentException(
          peers.isEmpty()
              ? "--node needs --peers, as in --peers " + node + "=127.0.0.1:7511"
              : "--node must say which of the peers this is: " + String.join(", ", peers.keySet()));
    }
    Layout layout = layout();
    return NodeOptions.of(data)
        .withNode(node == null ? "" : node)
        .withPeers(peers)
        .withGroups(groups)
        .withClientAddress(listen)
        .withLimits(limits)
        .withMemoryOnly(layout.memoryOnly())
        .withPartitioned(layout.partitioned());
  }

  Layout layout() {
    List<String> patterns = memoryOnly;
    return new Layout(
        space -> patterns.stream().anyMatch(pattern -> matches(pattern, space)), partitioned);
  }

  private static boolean matches(String pattern, String space) {
    return pattern.endsWith("*")
        ? space.startsWith(pattern.substring(0, pattern.length() - 1))
        : space.equals(pattern);
  }

  private static String namePattern(String pattern) {
    if (!pattern.equals("*")) {
      SpaceNames.check(pattern.replaceFirst("\\*$", ""));
    }
    return pattern;
  }

  private static Map<String, InetSocketAddress> peers(String text) {
    Map<String, InetSocketAddress> peers = new LinkedHashMap<>();
    for (String peer : items(text).toList()) {
      // The port is not optional here: the default one is for clients.
      if (!peer.matches("[^=]+=.+:[^:\\]]+")) {
        throw new IllegalArgumentException(
            "a peer is NAME=HOST:PORT, as in a=127.0.0.1:7511, but got " + Describe.value(peer));
      }
      String[] parts = peer.split("\\s*=", 2);
      InetSocketAddress address = Addresses.parse(parts[1]);
      if (peers.containsValue(address) || peers.put(parts[0], address) != null) {
        throw new IllegalArgumentException(
            "the peer " + peer + " has the name or address of an earlier one");
      }
    }
    return peers;
  }

  private static Stream<String> items(String list) {
    return Stream.of(list.split(",", -1)).map(ServeSettings::trim).filter(item -> !item.isEmpty());
  }

  /** Unlike {@link String#strip}, removes the no-break spaces that come with pasted text. */
  static String trim(String text) {
    return text.replaceAll("^\\h+|\\h+$", "");
  }

  private static boolean truth(String key, String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new IllegalArgumentException(
              key + " is true or false, but got " + Describe.value(text));
    };
  }

  private static int number(String key, String text, int lowest) {
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < lowest) {
      throw new IllegalArgumentException(
          key + " is a whole number from " + lowest + ", but got " + Describe.value(text));
    }
    return Integer.parseInt(text);
  }
}
