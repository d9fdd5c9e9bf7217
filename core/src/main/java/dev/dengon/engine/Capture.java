package dev.dengon.engine;

import dev.dengon.Tuple;
import dev.dengon.command.Fact;
import dev.dengon.command.Fact.Stored;
import dev.dengon.engine.Entry.State;
import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes down a replica's state between two events, for a {@link Restoration}. Clients wait
 * meanwhile, so it copies references and numbers, and looks into no tuple.
 */
final class Capture {
  private static final int MAX_RUN = 1024;
  private static final long[] NO_IDS = {};

  private final List<Fact> facts = new ArrayList<>();
  private final IdentityHashMap<Session, Integer> callers = new IdentityHashMap<>();
  private final List<Fact> readers = new ArrayList<>();

  // The run of plain tuples that is being gathered.
  private final long[] ids = new long[MAX_RUN];
  private final Tuple[] tuples = new Tuple[MAX_RUN];
  private final long[] expiries = new long[2 * MAX_RUN];
  private boolean expiring;
  private int priority;
  private int run;

  private Capture() {}

  static List<Fact> of(RemoteClients clients, Map<Long, RemoteClient> byConnection) {
    Capture capture = new Capture();
    List<Fact> facts = capture.facts;
    IdentityHashMap<RemoteClient, Long> connections = new IdentityHashMap<>();
    byConnection.forEach((connection, client) -> connections.put(client, connection));
    facts.add(clients.engine.shared.capture());
    for (RemoteClient client : clients.all()) {
      client.capture(capture.callerOf(client.session), connections.get(client), facts);
    }
    clients.engine.spaces.values().forEach(capture::addSpace);
    for (RemoteClient client : clients.all()) {
      client.waiters.forEach(
          (requestId, waiter) -> facts.add(waiter.capture(client.id(), requestId)));
    }
    return facts;
  }

  private int callerOf(Session session) {
    Integer number = callers.get(session);
    if (number == null) {
      number = callers.size();
      callers.put(session, number);
      facts.add(new Fact.Caller(session.name, session.spaceName, session.closed));
    }
    return number;
  }

  private void addSpace(SpaceState space) {
    long[] users = space.sessions.stream().mapToLong(this::callerOf).toArray();
    facts.add(new Fact.Space(space.name, users, space.deadlocks.alarm()));
    Entries entries = space.entries;
    for (Store<Entry> store :
        List.of(entries.available, entries.locked, entries.delayed, entries.dead)) {
      Cursor<Entry> all = store.all();
      for (Entry entry = all.next(); entry != null; entry = all.next()) {
        addEntry(entry);
      }
      endRun();
    }
    space.transactions.all().forEach(this::addTransaction);
    facts.addAll(readers);
    readers.clear();
    facts.add(
        new Fact.Pending(
            presentIds(space.news.contended),
            idsOf(
                space.news.writers.stream()
                    .filter(writer -> space.transactions.find(writer.id) != null)
                    .toList()),
            idsOf(space.deadlocks.blocked)));
  }

  private void addEntry(Entry entry) {
    Entry.Terms terms = entry.terms;
    if (!entry.isAvailable() || (terms != null && !terms.isPlain())) {
      endRun();
      addStored(entry, terms);
      return;
    }
    Timer expiry =
        terms != null && terms.expiry != null && terms.expiry.isSet() ? terms.expiry : null;
    if (run == MAX_RUN || entry.priority != priority || (expiry != null) != expiring) {
      endRun();
      priority = entry.priority;
      expiring = expiry != null;
    }
    if (expiry != null) {
      expiries[2 * run] = expiry.deadline;
      expiries[2 * run + 1] = expiry.setOrder;
    }
    ids[run] = entry.id;
    tuples[run++] = entry.tuple;
  }

  private void endRun() {
    if (run > 0) {
      facts.add(
          new Fact.Tuples(
              priority,
              Arrays.copyOf(ids, run),
              Arrays.copyOf(tuples, run),
              Arrays.copyOf(expiries, expiring ? 2 * run : 0)));
      run = 0;
    }
  }

  private void addStored(Entry entry, Entry.@Nullable Terms given) {
    Entry.Terms terms = given == null ? new Entry.Terms() : given;
    facts.add(
        new Stored(
            entry.id,
            entry.priority,
            entry.tuple,
            stateOf(entry),
            terms.expiry == null ? Fact.Alarm.NEVER : terms.expiry.alarm(),
            terms.delay == null ? null : terms.delay.alarm(),
            terms.owner == null ? -1 : callerOf(terms.owner),
            terms.failedAttempts == 0
                ? null
                : new Stored.Failures(terms.failedAttempts, terms.lastError, terms.failedAt)));
    if (terms.readers != null) {
      readers.add(new Fact.Readers(entry.id, idsOf(terms.readers)));
    }
  }

  private static Stored.State stateOf(Entry entry) {
    return switch (entry.state) {
      case AVAILABLE -> Stored.State.AVAILABLE;
      case HELD -> Stored.State.HELD;
      case UNCOMMITTED -> Stored.State.UNCOMMITTED;
      case DELAYED -> Stored.State.DELAYED;
      case DEAD -> Stored.State.DEAD;
      case GONE -> throw new IllegalStateException("a store holds a tuple that is gone");
    };
  }

  private void addTransaction(OpenTransaction transaction) {
    Entry job = transaction.firstInput;
    facts.add(
        new Fact.Transaction(
            transaction.id,
            callerOf(transaction.session),
            transaction.options,
            transaction.openedAt,
            transaction.alarm(),
            transaction.claim == null ? List.of() : transaction.claim.inputs(),
            transaction.attempt,
            job == null || job.state == State.GONE ? 0 : job.id,
            presentIds(transaction.locked),
            presentIds(transaction.read)));
  }

  private static long[] presentIds(Collection<Entry> entries) {
    return entries.isEmpty()
        ? NO_IDS
        : entries.stream()
            .filter(entry -> entry.state != State.GONE)
            .mapToLong(entry -> entry.id)
            .toArray();
  }

  private static long[] idsOf(Collection<OpenTransaction> transactions) {
    return transactions.stream().mapToLong(transaction -> transaction.id).toArray();
  }
}
