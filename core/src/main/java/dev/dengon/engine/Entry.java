package dev.dengon.engine;

import dev.dengon.Tuple;
import dev.dengon.engine.index.Item;
import java.util.Comparator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A tuple in a space. What few tuples have is kept apart, in {@link Terms}, to keep this small. */
final class Entry extends Item {
  static final Comparator<Entry> IN_ORDER = (a, b) -> a.isBefore(b) ? -1 : b.isBefore(a) ? 1 : 0;

  enum State {
    AVAILABLE,
    /** Taken by {@link #holder}. */
    HELD,
    /** Written by {@link #holder}. */
    UNCOMMITTED,
    DELAYED,
    DEAD,
    GONE
  }

  static final class Terms {
    @Nullable Timer expiry;
    @Nullable Timer delay;

    /** The client with which an ephemeral tuple goes. */
    @Nullable Session owner;

    /** The transactions that have read the tuple. Never empty. */
    @Nullable Set<OpenTransaction> readers;

    int failedAttempts;
    String lastError = "";
    long failedAt;

    /** Returns whether nothing here but the expiry has any more bearing on the tuple. */
    boolean isPlain() {
      return delay == null && owner == null && readers == null && failedAttempts == 0;
    }
  }

  State state;
  @Nullable OpenTransaction holder;
  @Nullable Terms terms;

  Entry(long id, int priority, Tuple tuple, State state) {
    super(id, priority, tuple);
    this.state = state;
  }

  Terms terms() {
    if (terms == null) {
      terms = new Terms();
    }
    return terms;
  }

  boolean isAvailable() {
    return state == State.AVAILABLE;
  }

  boolean isHeldBy(@Nullable OpenTransaction transaction) {
    return holder != null && holder.equals(transaction);
  }

  int failedAttempts() {
    return terms == null ? 0 : terms.failedAttempts;
  }

  Set<OpenTransaction> readers() {
    return terms == null || terms.readers == null ? Set.of() : terms.readers;
  }

  /** Returns whether no transaction other than this one has read the tuple. */
  boolean isTakableBy(@Nullable OpenTransaction transaction) {
    return terms == null
        || terms.readers == null
        || (transaction != null
            && terms.readers.size() == 1
            && terms.readers.contains(transaction));
  }
}
