package dev.dengon.partition;

import dev.dengon.DeadLetter;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;

/**
 * The ids of a split space's tuples and transactions. Each group counts by itself, so the partition
 * goes in the top byte, which keeps a batch's ids consecutive.
 */
final class Ids {
  private static final int SHIFT = 56;

  private Ids() {}

  static long of(int partition, long local) {
    return (long) partition << SHIFT | local;
  }

  static int partitionOf(long id) {
    return (int) (id >>> SHIFT);
  }

  static long local(long id) {
    return id & ((1L << SHIFT) - 1);
  }

  /** Returns the command as its partition must get it. */
  static Command inbound(Command command) {
    return switch (command) {
      case Command.Renew renew -> new Command.Renew(local(renew.id()), renew.ttl());
      case Command.Cancel cancel -> new Command.Cancel(local(cancel.id()));
      case Command.Reschedule later -> new Command.Reschedule(local(later.id()), later.delay());
      default -> command;
    };
  }

  /** Returns a partition's reply as the caller must get it. */
  static Reply outbound(int partition, Command command, Reply reply) {
    return switch (reply) {
      case Reply.Numeric id
          when command instanceof Command.WriteAll
              || command instanceof Command.WriteIfAbsent
              || command instanceof Command.Begin ->
          new Reply.Numeric(of(partition, id.value()));
      case Reply.Replaced replaced ->
          new Reply.Replaced(of(partition, replaced.id()), replaced.previous());
      case Reply.Claimed claimed -> outbound(partition, claimed);
      case Reply.Committed committed ->
          new Reply.Committed(
              of(partition, committed.firstId()),
              committed.next() == null ? null : outbound(partition, committed.next()));
      case Reply.DeadLetters dead ->
          new Reply.DeadLetters(
              dead.letters().stream().map(letter -> outbound(partition, letter)).toList());
      default -> reply;
    };
  }

  private static Reply.Claimed outbound(int partition, Reply.Claimed claimed) {
    return new Reply.Claimed(
        of(partition, claimed.transaction()), claimed.attempt(), claimed.tuples());
  }

  private static DeadLetter outbound(int partition, DeadLetter letter) {
    return new DeadLetter(
        of(partition, letter.id()),
        letter.tuple(),
        letter.attempts(),
        letter.error(),
        letter.diedAt());
  }
}
