package dev.dengon.engine;

import dev.dengon.ClaimOptions;
import dev.dengon.command.Command;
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

  /** What it has taken and written. An entry that expired meanwhile stays, as gone. */
  final List<Entry> locked = new ArrayList<>(2);

  List<Entry> read = List.of();
  Set<Waiter> waiters = Set.of();

  /** By how much committing would grow the space; negative if it frees more than it adds. */
  long growth;

  /** The part of the budget that committing frees. */
  long takenBytes;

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

  /** Returns the time past which no renewal reaches. */
  long finalDeadline() {
    return Durations.after(openedAt, Durations.toMillis(options.deadline()));
  }

  @Override
  void fire() {
    owner.expire(this);
  }
}
