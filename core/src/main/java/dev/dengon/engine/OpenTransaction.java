package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import dev.dengon.command.Command;
import dev.dengon.engine.index.Store;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A transaction or claim in the engine. As a timer it is its own lease. */
final class OpenTransaction extends Timer {
  final long id;
  final Session session;
  final ClaimOptions options;
  final long openedAt;

  /** The request that made this a claim; null for a plain transaction. */
  final Command.@Nullable Acquire claim;

  /** The entry that failed attempts count against, if the claim took its first input. */
  @Nullable Entry firstInput;

  /** Which attempt a claim is; 0 for a plain transaction. */
  int attempt;

  /** What it has taken and written. An entry that expired meanwhile may stay, as gone. */
  final List<Entry> locked = new ArrayList<>(2);

  List<Entry> read = List.of();
  Set<Waiter> waiters = Set.of();

  /** Its uncommitted writes again, so that finding them does not step over all that is locked. */
  @Nullable Store<Entry> writes;

  long writtenBytes;

  /** The part of the budget that committing frees. */
  long takenBytes;

  /** The size of {@link #locked} at which gone entries are next swept out of it. */
  private int sweepAt = 64;

  private final Transactions owner;

  OpenTransaction(
      long id,
      Session session,
      ClaimOptions options,
      Command.@Nullable Acquire claim,
      long now,
      Transactions owner) {
    this.id = id;
    this.session = session;
    this.options = options;
    this.claim = claim;
    this.openedAt = now;
    this.owner = owner;
  }

  /** Notes an entry that has just become held or uncommitted. */
  void hold(Entry entry, int maxIndexes) {
    if (locked.size() >= sweepAt) {
      locked.removeIf(other -> other.state == Entry.State.GONE);
      sweepAt = Math.max(sweepAt, 2 * locked.size());
    }
    locked.add(entry);
    if (entry.state == Entry.State.HELD) {
      takenBytes += Budget.weightOf(entry.tuple);
    } else {
      writtenBytes += Budget.weightOf(entry.tuple);
      writes = writes == null ? new Store<>(maxIndexes) : writes;
      writes.add(entry);
    }
  }

  /** Notes that an entry is about to stop being held or uncommitted. */
  void letGo(Entry entry) {
    if (entry.state == Entry.State.HELD) {
      takenBytes -= Budget.weightOf(entry.tuple);
    } else {
      writtenBytes -= Budget.weightOf(entry.tuple);
      requireNonNull(writes).remove(entry);
    }
  }

  /** Returns the time past which no renewal reaches. */
  long finalDeadline() {
    return Durations.after(openedAt, Durations.toMillis(options.deadline()));
  }

  @Override
  void fire() {
    owner.expire(this);
  }
}
