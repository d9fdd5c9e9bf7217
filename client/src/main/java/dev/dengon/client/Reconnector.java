package dev.dengon.client;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.command.Hello;
import dev.dengon.wire.ReplyReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Finds a server, and takes up the client's lease there if it still runs. */
final class Reconnector {
  private static final long FIRST_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 250;

  /** A greeted link with the missed replies that came on it. */
  record Resumption(Link link, boolean leaseKept, List<ReplyReader.Answer> missed) {}

  private final Settings settings;
  private long client;
  private Bytes secret = Bytes.of(new byte[0]);
  private int nextServer;
  private long pauseMillis;

  Reconnector(Settings settings) {
    this.settings = settings;
  }

  /** Tries each server once, starting with the one that last answered. */
  Resumption connect(long received) throws IOException {
    IOException failure = null;
    for (int tried = 0; tried < settings.servers().size(); tried++) {
      try {
        return resume(settings.servers().get(nextServer), received);
      } catch (IOException e) {
        failure = e;
        nextServer = (nextServer + 1) % settings.servers().size();
      }
    }
    throw requireNonNull(failure);
  }

  private Resumption resume(InetSocketAddress server, long received) throws IOException {
    Link link =
        Link.open(
            server,
            new Hello(
                settings.space(),
                settings.name(),
                settings.leaseMillis(),
                client,
                secret,
                received));
    List<ReplyReader.Answer> missed = new ArrayList<>();
    try {
      while (missed.size() < link.welcome.missed()) {
        ReplyReader.Answer answer = link.nextAnswer();
        if (answer != null) {
          missed.add(answer);
        } else if (!link.fill((int) settings.leaseMillis())) {
          throw new IOException("the server fell silent");
        }
      }
    } catch (IOException e) {
      link.close();
      throw e;
    }
    boolean leaseKept = link.welcome.client() == client && link.welcome.secret().equals(secret);
    client = link.welcome.client();
    secret = link.welcome.secret();
    pauseMillis = 0;
    return new Resumption(link, leaseKept, missed);
  }

  /** Waits longer after each failure, by a random part so that clients do not return in step. */
  void pause() {
    pauseMillis = Math.clamp(2 * pauseMillis, FIRST_PAUSE_MILLIS, MAX_PAUSE_MILLIS);
    LockSupport.parkNanos(
        TimeUnit.MILLISECONDS.toNanos(
            ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis + 1)));
  }
}
