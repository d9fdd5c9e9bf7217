package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Fact;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds a new replica from what {@link Replica#capture} gave, a fact at a time. From then on the
 * two answer every event alike. It checks no limit, since what is there already always stays.
 */
public final class Restoration implements Consumer<Fact> {
  private final Replica replica;
  private final List<Session> callers = new ArrayList<>();
  private final List<Entry> ephemerals = new ArrayList<>();
  private final List<Fact.Waiting> waiting = new ArrayList<>();
  private final Map<SpaceState, long[]> blocked = new LinkedHashMap<>();
  private @Nullable RemoteClient lastClient;
  private @Nullable SpaceState lastSpace;

  public Restoration(Outlet outlet) {
    replica = new Replica(outlet);
  }

  @Override
  public void accept(Fact fact) {
    switch (fact) {
      case Fact.Stored stored -> addStored(stored);
      case Fact.Tuples run -> space().entries.restore(run);
      case Fact.Basics basics -> {
        replica.clients = new RemoteClients(new Engine(basics.limits(), basics.now()));
        clients().engine.shared.restore(basics);
      }
      case Fact.Caller caller -> {
        Session session = new Session(caller.name(), caller.space(), false);
        session.closed = caller.closed();
        callers.add(session);
      }
      case Fact.Client client -> addClient(client);
      case Fact.Kept kept -> requireNonNull(lastClient).keep(kept.requestId(), kept.reply());
      case Fact.Space space -> addSpace(space);
      case Fact.Transaction transaction ->
          space().transactions.restore(transaction, callers.get(transaction.caller()));
      case Fact.Readers readers -> addReaders(readers);
      case Fact.Pending pending -> addPending(pending);
      case Fact.Waiting call -> waiting.add(call);
    }
  }

  /** Returns the replica, once every fact has been given. */
  public Replica finish() {
    // Added oldest first, these come to stand in every list in the order they stood.
    ephemerals.sort(Comparator.comparingLong(entry -> entry.id));
    ephemerals.forEach(entry -> requireNonNull(entry.terms().owner).ephemerals.add(entry));
    waiting.sort(Comparator.comparingLong(Fact.Waiting::rank));
    waiting.forEach(call -> clients().get(call.client()).restore(call));
    blocked.forEach(
        (space, ids) -> {
          space.deadlocks.blocked.clear();
          space.deadlocks.blocked.addAll(space.transactions.getAll(ids));
        });
    return replica;
  }

  private void addClient(Fact.Client fact) {
    RemoteClient client = clients().restore(fact, callers.get(fact.caller()));
    if (fact.connection() != null) {
      client.link = replica.connect(fact.connection(), client);
    }
    lastClient = client;
  }

  private void addSpace(Fact.Space fact) {
    Engine engine = clients().engine;
    SpaceState space = new SpaceState(fact.name(), engine.shared);
    engine.spaces.put(space.name, space);
    for (long caller : fact.callers()) {
      Session session = callers.get((int) caller);
      session.space = space;
      space.sessions.add(session);
    }
    engine.shared.timers.restore(space.deadlocks, fact.deadlockCheck());
    lastSpace = space;
  }

  private void addStored(Fact.Stored fact) {
    Entry entry = space().entries.restore(fact);
    if (fact.owner() >= 0) {
      entry.terms().owner = callers.get(fact.owner());
      ephemerals.add(entry);
    }
  }

  private void addReaders(Fact.Readers fact) {
    space().entries.get(fact.tuple()).terms().readers =
        new LinkedHashSet<>(space().transactions.getAll(fact.transactions()));
  }

  private void addPending(Fact.Pending fact) {
    SpaceState space = space();
    space.news.contended.addAll(space.entries.getAll(fact.contended()));
    space.news.writers.addAll(space.transactions.getAll(fact.writers()));
    blocked.put(space, fact.blocked());
  }

  private RemoteClients clients() {
    return requireNonNull(replica.clients);
  }

  private SpaceState space() {
    return requireNonNull(lastSpace);
  }
}
