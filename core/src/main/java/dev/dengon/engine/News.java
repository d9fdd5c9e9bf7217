package dev.dengon.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The changes that blocked calls have yet to hear of. No blocked call could go on before these, so
 * only those that match one of them need another look. Nothing is noted while nobody waits.
 */
final class News {
  /** Entries that became available. */
  final List<Entry> arrived = new ArrayList<>();

  /** Available entries that lost a read lock. */
  final List<Entry> unlocked = new ArrayList<>();

  /** Entries that are no longer available or locked, which can end an "if exists" wait. */
  final List<Entry> left = new ArrayList<>();

  /** Entries on which a read lock was refused for a waiting taker's sake. */
  final Set<Entry> contended = new LinkedHashSet<>();

  /** Transactions whose own writes may be what one of their blocked calls waits for. */
  final Set<OpenTransaction> writers = new LinkedHashSet<>();

  boolean anyoneWaits;
  boolean anyoneWaitsOnLocks;

  void arrived(Entry entry) {
    if (anyoneWaits) {
      arrived.add(entry);
    }
  }

  void unlocked(Entry entry) {
    if (anyoneWaits) {
      unlocked.add(entry);
    }
  }

  /** An uncommitted write is no news to others, but is to its transaction's other threads. */
  void shownToWriter(Entry entry) {
    if (entry.state == Entry.State.UNCOMMITTED
        && entry.holder != null
        && !entry.holder.waiters.isEmpty()) {
      writers.add(entry.holder);
    }
  }

  void left(Entry entry) {
    if (anyoneWaitsOnLocks) {
      left.add(entry);
    }
  }
}
