package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.command.Command;
import dev.dengon.command.Fact;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import dev.dengon.value.Durations;
import dev.dengon.value.Measure;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A client across a connection that may break: its lease, its blocked calls by request id, and the
 * replies that it has not acknowledged.
 *
 * <p>Retries take effect once without a table of requests. Replies to reads and changes are counted
 * by both sides and kept here until acknowledged. When a connection ends, blocked calls are
 * dropped. A client that resumes gets the kept replies it missed, so any request still unanswered
 * after those has had no effect, and is safe to send again.
 */
public final class RemoteClient extends Timer {
  /** The current connection. Called by whoever drives the engine, so it never blocks. */
  public interface Link {
    /** Sends a reply; a kept one counts toward the client's acknowledgements. */
    void send(long requestId, Reply reply, boolean kept);

    /** Says that the lease has ended, or that another connection has taken this one's place. */
    void detach();
  }

  private record Kept(long requestId, Reply reply, long weight) {}

  /** A client that is only this far behind is not the one to refuse when memory runs short. */
  private static final long SMALL_BACKLOG_BYTES = 64 << 10;

  private final long id;
  private final Bytes secret;
  private final long leaseMillis;
  final Session session;
  private final Engine engine;
  private final RemoteClients clients;
  final Map<Long, Waiter> waiters = new HashMap<>();
  private final ArrayDeque<Kept> kept = new ArrayDeque<>();
  private long acknowledged;
  private long keptBytes;
  private long lastHeard;
  @Nullable Link link;

  RemoteClient(
      long id,
      Bytes secret,
      long leaseMillis,
      Session session,
      Engine engine,
      RemoteClients clients) {
    this.id = id;
    this.secret = secret;
    this.leaseMillis = leaseMillis;
    this.session = session;
    this.engine = engine;
    this.clients = clients;
  }

  public long id() {
    return id;
  }

  boolean hasSecret(Bytes given) {
    return java.security.MessageDigest.isEqual(secret.toArray(), given.toArray());
  }

  /** Returns how many kept replies a client that has had {@code received} of them still lacks. */
  public int missed(long received) {
    long missed = acknowledged + kept.size() - received;
    if (missed < 0 || missed > kept.size()) {
      throw new IllegalArgumentException(
          "the client claims to have had " + received + " replies, which cannot be");
    }
    return (int) missed;
  }

  /** Makes this the client's only connection, and sends it the kept replies that it missed. */
  public void attach(Link newLink, long received) {
    Link old = link;
    hangUp();
    if (old != null) {
      old.detach();
    }
    link = newLink;
    acknowledge(received);
    kept.forEach(reply -> newLink.send(reply.requestId, reply.reply, true));
  }

  /** Drops the connection and the blocked calls. The lease runs on. */
  public void hangUp() {
    link = null;
    waiters.clear();
    engine.dropWaiters(session);
  }

  /** Renews the lease, and forgets the first {@code received} kept replies. */
  public void acknowledge(long received) {
    heard(engine.shared.timers.now());
    for (; acknowledged < received && !kept.isEmpty(); acknowledged++) {
      chargeKept(-kept.removeFirst().weight);
    }
  }

  /** Renews the lease as of a time. */
  public void heard(long time) {
    lastHeard = Math.max(lastHeard, time);
  }

  public void execute(long requestId, long transaction, Command command) {
    // The newest reply is left out, since the client cannot have acknowledged what it is still
    // reading.
    long backlog = keptBytes - (kept.isEmpty() ? 0 : kept.getLast().weight);
    if (backlog > SMALL_BACKLOG_BYTES && clients.keepTooMuch()) {
      reply(
          requestId,
          new Reply.Failure(
              Reply.Failure.Kind.LIMIT,
              clients.keptBytes
                  + " bytes of unacknowledged replies is past the limits memory and buffer-bytes"),
          false);
    } else if (!waiters.isEmpty() && waiters.containsKey(requestId)) {
      reply(
          requestId,
          new Reply.Failure(
              Reply.Failure.Kind.BAD_REQUEST, "the request id " + requestId + " is in use"),
          false);
    } else {
      Request request = new Request(requestId, transaction, command);
      Waiter waiter = engine.execute(session, transaction, command, request);
      if (waiter != null) {
        request.waited = true;
        waiters.put(requestId, waiter);
      }
    }
  }

  /** Ends a blocked call as its timeout would. If it has been answered, that answer stands. */
  public void withdraw(long requestId) {
    Waiter waiter = waiters.get(requestId);
    if (waiter != null) {
      engine.withdraw(waiter);
    }
  }

  /** Ends the client at its own wish. */
  public void close() {
    end(true);
    link = null;
  }

  private void end(boolean abortsTransactions) {
    clients.forget(this);
    engine.end(session, abortsTransactions);
    kept.clear();
    chargeKept(-keptBytes);
  }

  private void chargeKept(long weight) {
    keptBytes += weight;
    clients.keptBytes += weight;
  }

  @Override
  void fire() {
    long end = Durations.after(lastHeard, leaseMillis);
    if (end > engine.shared.timers.now()) {
      engine.shared.timers.set(this, end);
      return;
    }
    Link old = link;
    hangUp();
    end(false);
    if (old != null) {
      old.detach();
    }
  }

  private final class Request implements Receiver {
    private final long requestId;
    private final boolean keepsReply;
    boolean waited;

    Request(long requestId, long transaction, Command command) {
      this.requestId = requestId;
      // A read that ran again after a reconnect would see the effect of calls made after it.
      this.keepsReply =
          transaction != Engine.NO_TRANSACTION
              || !command.onlyLooks()
              || command instanceof Command.Fetch
              || command instanceof Command.Count;
    }

    @Override
    public void receive(Reply reply) {
      if (waited) {
        waiters.remove(requestId);
      }
      reply(requestId, reply, keepsReply);
    }
  }

  private void reply(long requestId, Reply reply, boolean keep) {
    if (keep) {
      keep(requestId, reply);
    }
    if (link != null) {
      link.send(requestId, reply, keep);
    }
  }

  void keep(long requestId, Reply reply) {
    long weight = weightOf(reply);
    kept.add(new Kept(requestId, reply, weight));
    chargeKept(weight);
  }

  void capture(int caller, @Nullable Long connection, List<Fact> facts) {
    facts.add(
        new Fact.Client(
            id, caller, secret, leaseMillis, lastHeard, alarm(), acknowledged, connection));
    kept.forEach(reply -> facts.add(new Fact.Kept(reply.requestId, reply.reply)));
  }

  void restore(Fact.Client fact) {
    lastHeard = fact.lastHeard();
    acknowledged = fact.acknowledged();
    engine.shared.timers.restore(this, fact.lease());
  }

  void restore(Fact.Waiting fact) {
    Request request = new Request(fact.requestId(), fact.transaction(), fact.command());
    request.waited = true;
    Waiter waiter = new Waiter(requireNonNull(session.space), session, fact, request);
    waiters.put(fact.requestId(), waiter);
    if (fact.refusal() != null) {
      engine.room.add(waiter, new Reply.Failure(Reply.Failure.Kind.FULL, fact.refusal()));
    } else if (fact.line() != null) {
      waiter.space.lines.restore(waiter, fact.line());
    } else {
      waiter.space.lines.add(waiter);
    }
  }

  /** Counts the tuples that only the reply keeps alive. */
  private static long weightOf(Reply reply) {
    long weight = 2L * Measure.BYTES_PER_OBJECT;
    if (reply instanceof Reply.Tuples found) {
      for (int i = 0; i < found.tuples().size(); i++) {
        weight += found.tuples().get(i).weight();
      }
    } else if (reply instanceof Reply.Replaced replaced && replaced.previous() != null) {
      weight += replaced.previous().weight();
    }
    return weight;
  }
}
