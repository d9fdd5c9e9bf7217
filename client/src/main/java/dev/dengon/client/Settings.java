package dev.dengon.client;

import dev.dengon.command.SpaceNames;
import dev.dengon.spi.SpaceUrl;
import dev.dengon.value.Describe;
import dev.dengon.value.Durations;
import dev.dengon.wire.Addresses;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a {@code dengon://} URL says.
 *
 * @param leaseMillis how long either side may be silent before the other takes it for gone
 * @param reconnectMillis how long a call waits for a lost server
 */
record Settings(
    List<InetSocketAddress> servers,
    String space,
    String name,
    long leaseMillis,
    long reconnectMillis) {
  private static final long DEFAULT_LEASE_MILLIS = 10_000;
  private static final long DEFAULT_RECONNECT_MILLIS = 30_000;
  private static final int MAX_NAME_CHARS = 100;

  static Settings of(SpaceUrl url) {
    if (!url.location().startsWith("//")) {
      throw new IllegalArgumentException(
          "a server's URL is dengon://HOST:PORT/SPACE, but got dengon:" + url.location());
    }
    String[] parts = url.location().substring(2).split("/", 2);
    List<InetSocketAddress> servers = new ArrayList<>();
    for (String server : parts[0].split(",", -1)) {
      servers.add(Addresses.parse(server));
    }
    String space = parts.length == 1 || parts[1].isEmpty() ? "default" : parts[1];
    String name = null;
    long lease = DEFAULT_LEASE_MILLIS;
    long reconnect = DEFAULT_RECONNECT_MILLIS;
    for (var parameter : url.parameters().entrySet()) {
      switch (parameter.getKey()) {
        case "name" -> name = Describe.cut(parameter.getValue(), MAX_NAME_CHARS);
        case "lease" -> lease = Durations.toMillis(Durations.parse(parameter.getValue()));
        case "reconnect" -> reconnect = Durations.toMillis(Durations.parse(parameter.getValue()));
        default ->
            throw new IllegalArgumentException(
                "unknown URL parameter \""
                    + parameter.getKey()
                    + "\"; there are lease, reconnect and name");
      }
    }
    return new Settings(
        servers,
        SpaceNames.check(space),
        name != null ? name : "pid " + ProcessHandle.current().pid(),
        lease,
        reconnect);
  }

  Settings withSpace(String space) {
    return new Settings(servers, space, name, leaseMillis, reconnectMillis);
  }

  String describeServers() {
    return servers.stream().map(Addresses::format).collect(Collectors.joining(", "));
  }
}
