package dev.dengon.client;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;

/** Something to send, and the call that waits for its answer. Guarded by the {@link Ledger}. */
final class Request {
  enum Kind {
    COMMAND,
    PING,
    /** Has the id of the request to withdraw, and no answer of its own. */
    WITHDRAW,
    GOODBYE
  }

  /** Stands in for the command of a request that has none. */
  private static final Command NO_COMMAND = new Command.ListSpaces();

  final Kind kind;
  final Call call;
  final boolean byPlatformThread = !Thread.currentThread().isVirtual();
  long id;

  /** When the call was made. Noted only where it matters: with a timeout, or with no server. */
  long madeAt;

  boolean withdrawn;
  boolean answered;

  Request(Kind kind, Call call) {
    this.kind = kind;
    this.call = call;
  }

  static Request signal(Kind kind) {
    return new Request(kind, new Call(0, NO_COMMAND));
  }

  /**
   * Returns whether running it a second time could do no harm, so its outcome need not be known.
   */
  boolean isRepeatable() {
    Command command = call.command;
    // A transaction that was opened for nobody ends with its lease.
    return command.onlyLooks()
        || command instanceof Command.Acquire
        || command instanceof Command.Begin
        || command instanceof Command.KeepAlive
        || command instanceof Command.Abort;
  }

  /** Returns the answer for a call that is withdrawn while it is known to have had no effect. */
  Reply withdrawnReply() {
    return call.command instanceof Command.WriteAll || call.command instanceof Command.WriteIfAbsent
        ? new Reply.Failure(
            Reply.Failure.Kind.UNREACHABLE, "the write was given up while the server was away")
        : Reply.NONE;
  }

  /** Returns the command to send, with what is left of its timeout. */
  Command command(Clock clock) {
    return madeAt == 0 ? call.command : call.command.after(clock.now() - madeAt);
  }
}
