package dev.dengon.acceptance.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The proxies between numbered sites, each of which can house a node, and from the clients to them.
 * A cut holds bytes back, as TCP does when packets are lost; they arrive late once it is healed.
 */
final class Network implements AutoCloseable {
  private record Direction(int from, int to) {}

  private record Connection(int from, Socket near, Socket far) {}

  private final Map<Integer, String> clientAddresses = new TreeMap<>();
  private final Map<Integer, String> raftAddresses = new TreeMap<>();
  private final List<ServerSocket> listeners = new ArrayList<>();
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final Map<Direction, CompletableFuture<Void>> cuts = new ConcurrentHashMap<>();

  Network(int sites) throws IOException {
    for (int to = 1; to <= sites; to++) {
      clientAddresses.put(to, openPort(to, sites));
      raftAddresses.put(to, openPort(to, sites));
    }
  }

  String clientAddress(int site) {
    return clientAddresses.get(site);
  }

  String raftAddress(int site) {
    return raftAddresses.get(site);
  }

  /** The proxies keep the port's number taken, so it stays free for the node while that is down. */
  private String openPort(int to, int sites) throws IOException {
    int port = 0;
    for (int from = SiteNames.CLIENTS; from <= sites; from++) {
      ServerSocket listener = new ServerSocket(port, 128, SiteNames.proxyFor(from));
      listeners.add(listener);
      port = listener.getLocalPort();
      Direction direction = new Direction(from, to);
      Thread.startVirtualThread(() -> acceptAll(listener, direction));
    }
    return SiteNames.nameOf(to) + ":" + port;
  }

  /** Stops the bytes that go one way, whichever end made the connection. */
  void cut(int from, int to) {
    cuts.putIfAbsent(new Direction(from, to), new CompletableFuture<>());
  }

  void heal() {
    for (Direction direction : List.copyOf(cuts.keySet())) {
      cuts.remove(direction).complete(null);
    }
  }

  /** Closes the connections that a site has made. */
  void dropConnectionsFrom(int site) {
    connections.stream().filter(connection -> connection.from() == site).forEach(this::drop);
  }

  private void acceptAll(ServerSocket listener, Direction direction) {
    try {
      while (true) {
        Connection connection = new Connection(direction.from(), listener.accept(), new Socket());
        connections.add(connection);
        Thread.startVirtualThread(() -> connect(connection, direction));
      }
    } catch (IOException expected) {
      // The network was closed.
    }
  }

  private void connect(Connection connection, Direction direction) {
    try {
      connection
          .far()
          .connect(new InetSocketAddress(SiteNames.NODES, connection.near().getLocalPort()));
    } catch (IOException nodeIsDown) {
      drop(connection);
      return;
    }
    Direction back = new Direction(direction.to(), direction.from());
    Thread.startVirtualThread(() -> carry(connection, connection.far(), connection.near(), back));
    carry(connection, connection.near(), connection.far(), direction);
  }

  private void carry(Connection connection, Socket from, Socket to, Direction direction) {
    byte[] buffer = new byte[16_384];
    try {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        awaitPassage(direction);
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException expected) {
      // Either end hung up, which is passed on below.
    }
    awaitPassage(direction);
    drop(connection);
  }

  private void awaitPassage(Direction direction) {
    Optional.ofNullable(cuts.get(direction)).ifPresent(CompletableFuture::join);
  }

  private void drop(Connection connection) {
    try (Socket _ = connection.near();
        Socket _ = connection.far()) {
      connections.remove(connection);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    for (ServerSocket listener : listeners) {
      listener.close();
    }
    connections.forEach(this::drop);
    heal();
  }
}
