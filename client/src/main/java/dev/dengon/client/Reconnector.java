package dev.dengon.client;

import dev.dengon.Bytes;
import dev.dengon.command.Hello;
import dev.dengon.command.Welcome;
import dev.dengon.wire.Protocol;
import dev.dengon.wire.ReplyReader;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Finds a server, and takes up the client's lease there if it still runs. */
final class Reconnector {
  private static final long FIRST_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 150;

  /** A greeted link with the missed replies that came on it. */
  record Resumption(
      Link link, Welcome welcome, boolean leaseKept, List<ReplyReader.Answer> missed) {}

  final Settings settings;
  private final Route route;
  private long client;
  private Bytes secret = Bytes.of(new byte[0]);
  private long pauseMillis;

  Reconnector(Settings settings) {
    this(settings, new Route(settings.servers()));
  }

  private Reconnector(Settings settings, Route route) {
    this.settings = settings;
    this.route = route;
  }

  /** Returns one for another space, which knows what this one does of the cluster. */
  Reconnector forSpace(String space) {
    return new Reconnector(settings.withSpace(space), route.copy());
  }

  String unreachable(Exception cause) {
    return "cannot reach a Dengon server at "
        + settings.describeServers()
        + ": "
        + (cause instanceof IOException failure ? Link.describe(failure) : cause.getMessage());
  }

  /**
   * Connects for the first time, and waits out an election. If nobody answers it fails at once,
   * unless the server is known to have been there.
   */
  Resumption open(boolean serverIsKnown) throws IOException {
    long start = System.nanoTime();
    while (true) {
      try {
        return connect(0);
      } catch (IOException e) {
        if (!(serverIsKnown || route.isWorthAnotherRound())
            || Thread.currentThread().isInterrupted()
            || Duration.ofNanos(System.nanoTime() - start).toMillis()
                >= settings.reconnectMillis()) {
          throw e;
        }
      }
      pause();
    }
  }

  /** Takes note of how the last connection ended. */
  void lost(IOException cause) {
    route.lost(cause);
  }

  /** Tries each server once. */
  Resumption connect(long received) throws IOException {
    Hello hello =
        new Hello(
            settings.space(), settings.name(), settings.leaseMillis(), client, secret, received);
    return route.round(link -> resume(link, hello));
  }

  private Resumption resume(Link link, Hello hello) throws IOException {
    Welcome welcome = link.greet(hello);
    route.learn(welcome.topology());
    if (welcome.partitioning() != null && client != 0) {
      throw new IllegalArgumentException(
          "the space " + settings.space() + " has been split; open it again");
    }
    List<ReplyReader.Answer> missed = new ArrayList<>();
    while (missed.size() < welcome.missed()) {
      ReplyReader.Answer answer = link.nextAnswer();
      if (answer != null && answer.id() == Protocol.CONNECTION) {
        throw new IOException("the server ended the connection");
      } else if (answer != null) {
        missed.add(answer);
      } else if (!link.fill(link.silenceMillis((int) settings.leaseMillis()))) {
        throw new SocketTimeoutException("the server fell silent");
      }
    }
    boolean leaseKept = welcome.client() == client && welcome.secret().equals(secret);
    client = welcome.client();
    secret = welcome.secret();
    pauseMillis = 0;
    return new Resumption(link, welcome, leaseKept, missed);
  }

  /** Waits longer after each failure, by a random part so that clients do not return in step. */
  void pause() {
    pauseMillis = Math.clamp(2 * pauseMillis, FIRST_PAUSE_MILLIS, MAX_PAUSE_MILLIS);
    LockSupport.parkNanos(
        TimeUnit.MILLISECONDS.toNanos(
            ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis + 1)));
  }
}
