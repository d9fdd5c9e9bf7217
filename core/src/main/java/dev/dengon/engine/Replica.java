package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.command.Event;
import dev.dengon.command.Fact;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.value.Durations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An engine with its remote clients, driven by events. Replicas that have applied the same events
 * are in the same state and have given the same answers.
 */
public final class Replica {
  private final Outlet outlet;
  private final Map<Long, RemoteClient> byConnection = new LinkedHashMap<>();

  /** Null until the first term brings the time and the limits. */
  @Nullable RemoteClients clients;

  public Replica(Outlet outlet) {
    this.outlet = outlet;
  }

  /** Returns the time that the events have reached. */
  public long now() {
    return clients == null ? 0 : clients.engine.shared.timers.now();
  }

  /** Returns when a {@link Event.Time} would next have something to do. */
  public long nextDeadline() {
    return clients == null ? Durations.FOREVER : clients.engine.nextDeadline();
  }

  /** Returns whether any client holds a lease. */
  public boolean hasClients() {
    return clients != null && !clients.isEmpty();
  }

  /** Returns what the stored tuples take of the memory budget. */
  public long storedBytes() {
    return clients == null ? 0 : clients.engine.shared.budget.storedBytes;
  }

  /** Returns the names of the spaces that hold a tuple in any state. */
  public Set<String> spacesWithTuples() {
    return clients == null
        ? Set.of()
        : clients.engine.spaces.values().stream()
            .filter(space -> space.entries.bytes > 0)
            .map(space -> space.name)
            .collect(Collectors.toUnmodifiableSet());
  }

  /** Returns the whole state, for a {@link Restoration}. Later events leave the result as it is. */
  public List<Fact> capture() {
    return clients == null ? List.of() : Capture.of(clients, byConnection);
  }

  public void apply(Event event) {
    if (event instanceof Event.Ask ask) {
      RemoteClient client = byConnection.get(ask.connection());
      if (client != null) {
        ask(client, ask);
      }
    } else if (event instanceof Event.NewTerm term) {
      startTerm(term);
    } else if (clients == null) {
      return;
    } else if (event instanceof Event.Time time) {
      advance(clients, time.time(), time.outage());
    } else if (event instanceof Event.Greet greet) {
      greet(clients, greet);
    } else if (event instanceof Event.Heard heard) {
      Optional.ofNullable(byConnection.get(heard.connection()))
          .ifPresent(client -> client.heard(now()));
    } else if (event instanceof Event.HangUp hangUp) {
      Optional.ofNullable(byConnection.remove(hangUp.connection())).ifPresent(RemoteClient::hangUp);
    } else if (event instanceof Event.Room room) {
      clients.engine.setRoom(room.bytes(), room.reason());
    }
  }

  private void startTerm(Event.NewTerm term) {
    if (clients == null) {
      clients = new RemoteClients(new Engine(term.limits(), term.time()));
    }
    // Before time moves, or a delay that ended meanwhile would hand its tuple to a caller that is
    // gone.
    clients.hangUpAll();
    byConnection.clear();
    clients.engine.shared.budget.setLimits(term.limits());
    advance(clients, term.time(), true);
  }

  private static void advance(RemoteClients clients, long time, boolean outage) {
    if (outage) {
      clients.forgiveOutage(Math.max(time, clients.engine.shared.timers.now()));
    }
    clients.engine.advance(time);
  }

  /** Resumes the client that the greeting names, or makes a new one if its lease has ended. */
  private void greet(RemoteClients clients, Event.Greet greet) {
    Hello hello = greet.hello();
    long maxRequestBytes = clients.engine.shared.budget.limits.get(Limit.REQUEST_BYTES);
    RemoteClient client = clients.find(hello.client(), hello.secret());
    long received = client == null ? 0 : hello.received();
    Bytes secret = client == null ? greet.newSecret() : hello.secret();
    try {
      client =
          client != null
              ? client
              : clients.open(hello.space(), hello.name(), hello.leaseMillis(), secret);
      outlet.welcome(
          greet.connection(),
          new Welcome(client.id(), secret, client.missed(received), maxRequestBytes));
    } catch (IllegalArgumentException | LimitException refusal) {
      outlet.close(greet.connection(), Reply.Failure.of(refusal));
      return;
    }
    client.attach(connect(greet.connection(), client), received);
  }

  RemoteClient.Link connect(long connection, RemoteClient client) {
    byConnection.put(connection, client);
    return new Link(connection);
  }

  private void ask(RemoteClient client, Event.Ask ask) {
    client.acknowledge(ask.received());
    switch (ask.kind()) {
      case COMMAND -> execute(client, ask);
      case WITHDRAW -> client.withdraw(ask.id());
      case PING -> outlet.send(ask.connection(), ask.id(), Reply.NONE, false);
      case GOODBYE -> {
        client.close();
        byConnection.remove(ask.connection());
        outlet.send(ask.connection(), ask.id(), Reply.NONE, false);
        outlet.close(ask.connection(), null);
      }
    }
  }

  private void execute(RemoteClient client, Event.Ask ask) {
    try {
      client.execute(ask.id(), ask.transaction(), requireNonNull(ask.command()));
    } catch (RuntimeException fault) {
      // Stopping would only meet the same fault again on every replay, and on every replica.
      String where = fault.getStackTrace().length == 0 ? "" : " at " + fault.getStackTrace()[0];
      outlet.send(
          ask.connection(),
          ask.id(),
          new Reply.Failure(
              Reply.Failure.Kind.OUTCOME_UNKNOWN, "the server failed: " + fault + where),
          false);
    }
  }

  private final class Link implements RemoteClient.Link {
    private final long connection;

    Link(long connection) {
      this.connection = connection;
    }

    @Override
    public void send(long requestId, Reply reply, boolean kept) {
      outlet.send(connection, requestId, reply, kept);
    }

    @Override
    public void detach() {
      byConnection.remove(connection);
      outlet.close(connection, null);
    }
  }
}
