package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.command.Fact;
import dev.dengon.value.Describe;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The remote clients that hold a lease on an engine. Like the engine, it is deterministic. */
public final class RemoteClients {
  private static final long MIN_LEASE_MILLIS = 100;
  private static final long MAX_LEASE_MILLIS = 3_600_000;
  private static final int MAX_NAME_CHARS = 100;

  private final Map<Long, RemoteClient> byId = new LinkedHashMap<>();
  final Engine engine;

  /** The weight of all clients' unacknowledged replies. */
  long keptBytes;

  public RemoteClients(Engine engine) {
    this.engine = engine;
  }

  public boolean isEmpty() {
    return byId.isEmpty();
  }

  /** Gives a new client its lease. Only one who knows the secret can resume it. */
  public RemoteClient open(String space, String name, long leaseMillis, Bytes secret) {
    if (leaseMillis < MIN_LEASE_MILLIS || leaseMillis > MAX_LEASE_MILLIS) {
      throw new IllegalArgumentException(
          "a client's lease is from 100ms to 1h, but got " + leaseMillis + "ms");
    }
    Shared shared = engine.shared;
    // Clients that have hung up keep their lease for a while, so there can be more than
    // connections.
    if (byId.size() >= 4 * shared.budget.limits.get(Limit.CONNECTIONS) + 1024) {
      throw shared.budget.limits.refusal(Limit.CONNECTIONS, byId.size());
    }
    Session session =
        engine.open(space, Describe.cut(name, MAX_NAME_CHARS).replaceAll("\\p{Cc}", "?"), false);
    RemoteClient client =
        new RemoteClient(shared.newId(), secret, leaseMillis, session, engine, this);
    byId.put(client.id(), client);
    client.heard(shared.timers.now());
    shared.timers.set(client, shared.timers.after(leaseMillis));
    return client;
  }

  RemoteClient restore(Fact.Client fact, Session session) {
    RemoteClient client =
        new RemoteClient(fact.id(), fact.secret(), fact.leaseMillis(), session, engine, this);
    byId.put(client.id(), client);
    client.restore(fact);
    return client;
  }

  Collection<RemoteClient> all() {
    return byId.values();
  }

  /** Returns a client that holds a lease. */
  RemoteClient get(long id) {
    return requireNonNull(byId.get(id));
  }

  /** Returns the client, or null if its lease has ended. */
  public @Nullable RemoteClient find(long id, Bytes secret) {
    RemoteClient client = byId.get(id);
    return client != null && client.hasSecret(secret) ? client : null;
  }

  /**
   * Gives every client and transaction a full lease from {@code time}. Call it before advancing
   * over an outage, during which nobody could renew.
   */
  public void forgiveOutage(long time) {
    byId.values().forEach(client -> client.heard(time));
    engine.forgiveOutage(time);
  }

  /** Drops every connection. No blocked call gains from the end of another, since all end first. */
  void hangUpAll() {
    byId.values().forEach(client -> client.session.forgetWaiters());
    byId.values().forEach(RemoteClient::hangUp);
  }

  /** Clients may take all that the spaces held before any acknowledgement can have come back. */
  boolean keepTooMuch() {
    Limits limits = engine.shared.budget.limits;
    return keptBytes > Math.max(limits.get(Limit.MEMORY), limits.get(Limit.BUFFER_BYTES));
  }

  void forget(RemoteClient client) {
    byId.remove(client.id());
    engine.shared.timers.cancel(client);
  }
}
