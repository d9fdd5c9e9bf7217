package dev.dengon.server;

import dev.dengon.Bytes;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.engine.Engine;
import dev.dengon.engine.RemoteClient;
import dev.dengon.engine.RemoteClients;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import dev.dengon.wire.FrameOutput;
import dev.dengon.wire.Hello;
import dev.dengon.wire.MalformedException;
import dev.dengon.wire.ReplyWriter;
import dev.dengon.wire.RequestReader;
import dev.dengon.wire.Welcome;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The engine, and what all connections share. Only the server's thread touches it. */
final class Hub {
  /** While clients hold leases the clock is read this often, so that a gap shows an outage. */
  private static final long TICK_MILLIS = 250;

  /** A gap this long means that the server stood still, and clients could not have renewed. */
  private static final long OUTAGE_MILLIS = 1000;

  /** A connection that has not greeted within this time is closed. */
  private static final long GREETING_MILLIS = 10_000;

  private static final int SECRET_BYTES = 16;

  final Limits limits;
  final RequestReader requests;
  final FrameOutput output = new FrameOutput();
  final ReplyWriter replies = new ReplyWriter(output);

  private final Engine engine;
  private final RemoteClients clients;
  private final Clock clock;
  private final Executor serverThread;
  private final SecureRandom random = new SecureRandom();
  private final ArrayDeque<Connection> withReplies = new ArrayDeque<>();

  /** Connections yet to greet, oldest first, with the time by which they must. */
  private final Map<Connection, Long> strangers = new LinkedHashMap<>();

  private Clock.@Nullable Alarm alarm;
  private long alarmTime = Durations.FOREVER;
  private long now;
  private int connections;
  private long bufferedBytes;

  Hub(Limits limits, Clock clock, Executor serverThread) {
    this.limits = limits;
    this.clock = clock;
    this.serverThread = serverThread;
    this.now = clock.now();
    this.engine = new Engine(limits, now);
    this.clients = new RemoteClients(engine);
    this.requests = new RequestReader(limits);
  }

  /** Brings the engine up to the present. Each piece of work starts with this. */
  long advance() {
    long before = now;
    now = clock.now();
    if (!clients.isEmpty() && now > Durations.after(before, OUTAGE_MILLIS)) {
      clients.forgiveOutage(now);
    }
    engine.advance(now);
    return now;
  }

  /** Sends the replies that the work has produced. Each piece of work ends with this. */
  void finish() {
    for (Connection connection = withReplies.poll();
        connection != null;
        connection = withReplies.poll()) {
      connection.flush();
    }
    long next = engine.nextDeadline();
    if (!clients.isEmpty() || !strangers.isEmpty()) {
      next = Math.min(next, Durations.after(now, TICK_MILLIS));
    }
    if (next < alarmTime) {
      cancelAlarm();
      alarmTime = next;
      alarm = clock.at(next, this::ring);
    }
  }

  void flushLater(Connection connection) {
    withReplies.add(connection);
  }

  private void ring() {
    try {
      serverThread.execute(this::tick);
    } catch (RejectedExecutionException closed) {
      // The server has stopped, and so do its alarms.
    }
  }

  private void tick() {
    cancelAlarm();
    advance();
    strangers.entrySet().stream()
        .takeWhile(stranger -> stranger.getValue() <= now)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(stranger -> stranger.refuse(new MalformedException("no greeting came in time")));
    finish();
  }

  private void cancelAlarm() {
    if (alarm != null) {
      alarm.cancel();
    }
    alarm = null;
    alarmTime = Durations.FOREVER;
  }

  /** Counts a new connection, and throws if it is one too many. */
  void connected(Connection connection) {
    strangers.put(connection, Durations.after(now, GREETING_MILLIS));
    limits.check(Limit.CONNECTIONS, ++connections);
  }

  void disconnected(Connection connection) {
    strangers.remove(connection);
    connections--;
  }

  /** A client with the answer to its greeting. */
  record Admission(RemoteClient client, Welcome welcome, long received) {}

  /** Resumes the client that the greeting names, or makes a new one if its lease has ended. */
  Admission admit(Connection connection, Hello hello) {
    strangers.remove(connection);
    long maxRequestBytes = limits.get(Limit.REQUEST_BYTES);
    RemoteClient known = clients.find(hello.client(), hello.secret());
    if (known != null) {
      return new Admission(
          known,
          new Welcome(known.id(), hello.secret(), known.missed(hello.received()), maxRequestBytes),
          hello.received());
    }
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    RemoteClient client =
        clients.open(hello.space(), hello.name(), hello.leaseMillis(), Bytes.of(secret));
    return new Admission(client, new Welcome(client.id(), Bytes.of(secret), 0, maxRequestBytes), 0);
  }

  /** Sets memory aside for a large frame that is arriving. One frame alone always gets it. */
  void reserve(long bytes) {
    if (bufferedBytes > 0) {
      limits.check(Limit.BUFFER_BYTES, bufferedBytes + bytes);
    }
    bufferedBytes += bytes;
  }

  void release(long bytes) {
    bufferedBytes -= bytes;
  }
}
