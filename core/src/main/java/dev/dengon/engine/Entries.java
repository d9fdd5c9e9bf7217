package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Limits.Limit;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Fact;
import dev.dengon.engine.Entry.State;
import dev.dengon.engine.index.Store;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tuples of one space. Each is in the store for its state, so that a lookup never has to step
 * over held, delayed or dead ones, and every change of state passes through here.
 */
final class Entries {
  final Store<Entry> available;

  /** Held and uncommitted. */
  final Store<Entry> locked;

  final Store<Entry> delayed;
  final Store<Entry> dead;
  long bytes;

  /** Finds by id the entries that the stores cannot, since they sort by priority first. */
  private final Map<Long, Entry> prioritized = new HashMap<>();

  final int indexes;
  private final Shared shared;
  private final News news;
  private final Runnable afterTimer;

  Entries(Shared shared, News news, Runnable afterTimer) {
    this.shared = shared;
    this.news = news;
    this.afterTimer = afterTimer;
    indexes = (int) shared.budget.limits.get(Limit.INDEXES);
    available = new Store<>(indexes);
    locked = new Store<>(indexes);
    delayed = new Store<>(indexes);
    dead = new Store<>(indexes);
  }

  /** Adds a tuple with the default options, outside any transaction. */
  Entry add(Tuple tuple) {
    Entry entry = new Entry(shared.newId(), 0, tuple, State.AVAILABLE);
    charge(Budget.weightOf(tuple));
    available.add(entry);
    news.arrived(entry);
    return entry;
  }

  @SuppressWarnings("ReferenceEquality")
  Entry add(Write write, Session writer, @Nullable OpenTransaction transaction) {
    WriteOptions options = write.options();
    if (options == WriteOptions.DEFAULT && transaction == null) {
      return add(write.tuple());
    }
    Entry entry = new Entry(shared.newId(), options.priority(), write.tuple(), State.GONE);
    charge(Budget.weightOf(entry.tuple));
    if (entry.priority != 0) {
      prioritized.put(entry.id, entry);
    }
    if (options.ephemeral()) {
      entry.terms().owner = writer;
      writer.ephemerals.add(entry);
    }
    if (options.ttl() != null) {
      expireAfter(entry, Durations.toMillis(options.ttl()));
    }
    delayFor(entry, Durations.toMillis(options.delay()));
    if (transaction == null) {
      release(entry);
    } else {
      lock(entry, State.UNCOMMITTED, transaction);
    }
    return entry;
  }

  @Nullable Entry find(long id) {
    Entry entry = prioritized.get(id);
    for (Store<Entry> store : List.of(available, delayed, locked, dead)) {
      entry = entry != null ? entry : store.find(0, id);
    }
    return entry;
  }

  /** Returns an entry that is here. */
  Entry get(long id) {
    return requireNonNull(find(id));
  }

  List<Entry> getAll(long[] ids) {
    List<Entry> found = new ArrayList<>(ids.length);
    for (long id : ids) {
      found.add(get(id));
    }
    return found;
  }

  void restore(Fact.Tuples run) {
    for (int i = 0; i < run.ids().length; i++) {
      restore(
          new Entry(run.ids()[i], run.priority(), run.tuples()[i], State.AVAILABLE),
          run.expiries().length == 0
              ? Fact.Alarm.NEVER
              : new Fact.Alarm(run.expiries()[2 * i], run.expiries()[2 * i + 1]));
    }
  }

  /**
   * Adds an entry with its timers and failures. Its holder, readers and owner are yet to be set.
   */
  Entry restore(Fact.Stored fact) {
    Entry entry =
        new Entry(fact.id(), fact.priority(), fact.tuple(), State.valueOf(fact.state().name()));
    restore(entry, fact.expiry());
    if (fact.delay() != null) {
      Timer delay = new Delay(entry);
      entry.terms().delay = delay;
      shared.timers.restore(delay, fact.delay());
    }
    if (fact.failures() != null) {
      entry.terms().failedAttempts = fact.failures().attempts();
      entry.terms().lastError = fact.failures().error();
      entry.terms().failedAt = fact.failures().time();
    }
    return entry;
  }

  private void restore(Entry entry, Fact.Alarm alarm) {
    if (alarm.deadline() != Durations.FOREVER) {
      Timer expiry = new Expiry(entry);
      entry.terms().expiry = expiry;
      shared.timers.restore(expiry, alarm);
    }
    charge(Budget.weightOf(entry.tuple));
    storeOf(entry.state).add(entry);
    if (entry.priority != 0) {
      prioritized.put(entry.id, entry);
    }
  }

  void lock(Entry entry, State state, OpenTransaction holder) {
    move(entry, state);
    entry.holder = holder;
    holder.hold(entry, indexes);
    news.shownToWriter(entry);
  }

  /** Makes an entry available, or delayed if its delay still runs. */
  void release(Entry entry) {
    Entry.Terms terms = entry.terms;
    boolean waits = terms != null && terms.delay != null;
    move(entry, waits ? State.DELAYED : State.AVAILABLE);
    if (waits) {
      news.left(entry);
    } else {
      news.arrived(entry);
    }
  }

  void bury(Entry entry) {
    move(entry, State.DEAD);
    news.left(entry);
  }

  void remove(Entry entry) {
    move(entry, State.GONE);
    news.left(entry);
    charge(-Budget.weightOf(entry.tuple));
    if (entry.priority != 0) {
      prioritized.remove(entry.id);
    }
    Entry.Terms terms = entry.terms;
    if (terms != null) {
      shared.timers.cancel(terms.expiry);
      shared.timers.cancel(terms.delay);
      if (terms.owner != null) {
        terms.owner.ephemerals.remove(entry);
      }
    }
  }

  void expireAfter(Entry entry, long millis) {
    Entry.Terms terms = entry.terms();
    if (terms.expiry == null) {
      terms.expiry = new Expiry(entry);
    }
    shared.timers.set(terms.expiry, shared.timers.after(millis));
  }

  /** Sets the delay that the next {@link #release} honours. */
  void delayFor(Entry entry, long millis) {
    if (entry.terms != null) {
      shared.timers.cancel(entry.terms.delay);
      entry.terms.delay = null;
    }
    if (millis > 0) {
      Timer delay = new Delay(entry);
      entry.terms().delay = delay;
      shared.timers.set(delay, shared.timers.after(millis));
    }
  }

  private void charge(long weight) {
    bytes += weight;
    shared.budget.storedBytes += weight;
  }

  private void move(Entry entry, State state) {
    if (entry.state != State.GONE) {
      storeOf(entry.state).remove(entry);
    }
    if (entry.holder != null) {
      entry.holder.letGo(entry);
    }
    entry.state = state;
    entry.holder = null;
    if (state != State.GONE) {
      storeOf(state).add(entry);
    }
  }

  private Store<Entry> storeOf(State state) {
    return state == State.AVAILABLE
        ? available
        : state == State.DELAYED ? delayed : state == State.DEAD ? dead : locked;
  }

  private final class Expiry extends Timer {
    private final Entry entry;

    Expiry(Entry entry) {
      this.entry = entry;
    }

    @Override
    void fire() {
      remove(entry);
      afterTimer.run();
    }
  }

  private final class Delay extends Timer {
    private final Entry entry;

    Delay(Entry entry) {
      this.entry = entry;
    }

    @Override
    void fire() {
      entry.terms().delay = null;
      if (entry.state == State.DELAYED) {
        release(entry);
      }
      news.shownToWriter(entry);
      afterTimer.run();
    }
  }
}
