package dev.dengon.acceptance.network;

import dev.dengon.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Stands between clients and a server on loopback, and breaks their connections on request. */
final class Proxy implements AutoCloseable {
  enum Direction {
    TO_SERVER,
    TO_CLIENT
  }

  /** What becomes of traffic. */
  enum Mode {
    PASS,
    /** New connections are closed at once. */
    REFUSE,
    /** Connections stay open and are never read again, as when a cable is pulled. */
    SILENT,
    /** Requests arrive and replies vanish. */
    ONE_WAY
  }

  /** Drops the connection in place of the byte that follows {@code offset} others. */
  record Cut(Direction direction, int offset) {}

  private final InetSocketAddress server;
  private final ServerSocket listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private volatile Mode mode = Mode.PASS;

  // Guarded by this.
  private final Deque<Cut> plan = new ArrayDeque<>();
  private int passedSinceCut;
  private Direction lastDirection = Direction.TO_CLIENT;
  private int roundTrips;
  private int connections;
  private CompletableFuture<Boolean> nextRequestHeldUntil;

  Proxy(Server server) throws IOException {
    this.server = server.address();
    Thread.startVirtualThread(this::acceptAll);
  }

  String url(String space) {
    return "dengon://127.0.0.1:" + listener.getLocalPort() + "/" + space;
  }

  void set(Mode mode) {
    this.mode = mode;
  }

  /** Makes these cuts in turn. The first counts from now, each other from the cut before it. */
  synchronized void plan(Cut... cuts) {
    plan.clear();
    Collections.addAll(plan, cuts);
    passedSinceCut = 0;
  }

  synchronized boolean madeEveryCut() {
    return plan.isEmpty();
  }

  /** Hangs up on the client at its next request, and delivers that request on {@code cue}. */
  synchronized void delayNextRequest(CompletableFuture<Boolean> cue) {
    nextRequestHeldUntil = cue;
  }

  /** Returns how often a client has spoken after the server did. */
  synchronized int roundTrips() {
    return roundTrips;
  }

  synchronized int connections() {
    return connections;
  }

  int openConnections() {
    return links.size();
  }

  /** Makes the present connections {@link Mode#SILENT}, and leaves later ones alone. */
  void silenceConnections() {
    links.forEach(link -> link.silenced = true);
  }

  void dropConnections() {
    links.forEach(Link::close);
  }

  /** Drops every connection and lets no new one through. */
  void goDown() {
    set(Mode.REFUSE);
    dropConnections();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    dropConnections();
  }

  private void acceptAll() {
    while (!listener.isClosed()) {
      Link link = new Link();
      try {
        link.connect(listener.accept());
      } catch (IOException e) {
        link.close();
      }
    }
  }

  /** Returns how many of these bytes may pass. */
  private synchronized int admit(Link link, Direction direction, int length) {
    if (link.cut) {
      return 0;
    }
    if (direction == Direction.TO_SERVER && lastDirection == Direction.TO_CLIENT) {
      roundTrips++;
    }
    lastDirection = direction;
    Cut cut = plan.peek();
    if (cut == null || cut.direction() != direction) {
      return length;
    }
    int allowed = Math.min(length, cut.offset() - passedSinceCut);
    passedSinceCut += allowed;
    if (allowed < length) {
      plan.remove();
      passedSinceCut = 0;
      link.cut = true;
    }
    return allowed;
  }

  private synchronized CompletableFuture<Boolean> takeCue() {
    CompletableFuture<Boolean> cue = nextRequestHeldUntil;
    nextRequestHeldUntil = null;
    return cue;
  }

  /** One client's connection and its continuation to the server. */
  private final class Link {
    private final Socket upstream = new Socket();
    private Socket client;
    private boolean cut;
    private volatile boolean silenced;

    private boolean isSilent() {
      return silenced || mode == Mode.SILENT;
    }

    void connect(Socket accepted) throws IOException {
      client = accepted;
      links.add(this);
      synchronized (Proxy.this) {
        connections++;
      }
      if (mode == Mode.REFUSE) {
        close();
        return;
      }
      upstream.connect(server);
      upstream.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      Thread.startVirtualThread(() -> pump(client, upstream, Direction.TO_SERVER));
      Thread.startVirtualThread(() -> pump(upstream, client, Direction.TO_CLIENT));
    }

    private void pump(Socket from, Socket to, Direction direction) {
      byte[] buffer = new byte[16_384];
      try {
        for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
          if (isSilent()) {
            return;
          } else if (mode == Mode.ONE_WAY && direction == Direction.TO_CLIENT) {
            continue;
          }
          CompletableFuture<Boolean> cue = direction == Direction.TO_SERVER ? takeCue() : null;
          if (cue != null) {
            client.close();
            cue.join();
          }
          int allowed = admit(this, direction, length);
          to.getOutputStream().write(buffer, 0, allowed);
          if (allowed < length) {
            break;
          }
        }
      } catch (IOException expected) {
        // Either end hung up, which is passed on below.
      }
      if (!isSilent()) {
        close();
      }
    }

    void close() {
      try (Socket _ = client;
          Socket _ = upstream) {
        links.remove(this);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
