package dev.dengon.command;

import dev.dengon.DeadLetter;
import dev.dengon.DeadlockException;
import dev.dengon.LimitException;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.SpaceClosedException;
import dev.dengon.SpaceFullException;
import dev.dengon.Status;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Command}. */
public sealed interface Reply {
  /** No match in time, a request that was withdrawn, or nothing to report. */
  Reply NONE = new None();

  record None() implements Reply {}

  /** An id or a count. */
  record Numeric(long value) implements Reply {}

  record Tuples(List<Tuple> tuples) implements Reply {}

  /** The new tuple's id, and the tuple it replaced if any. */
  record Replaced(long id, @Nullable Tuple previous) implements Reply {}

  record Claimed(long transaction, int attempt, List<Tuple> tuples) implements Reply {}

  /** A commit, with the id of its first write and the next claim if one was wanted and found. */
  record Committed(long firstId, @Nullable Claimed next) implements Reply {}

  record Dumped(List<Write> writes) implements Reply {}

  record DeadLetters(List<DeadLetter> letters) implements Reply {}

  record Inspected(Status status) implements Reply {}

  record Spaces(List<Status.Summary> spaces) implements Reply {}

  /** A refusal. It travels as data, so that the exception gets the stack of the caller. */
  record Failure(Kind kind, String message) implements Reply {
    /** Each stands for one exception. */
    public enum Kind {
      BAD_REQUEST,
      LIMIT,
      FULL,
      LOST,
      DEADLOCK,
      CLOSED,
      UNREACHABLE,
      OUTCOME_UNKNOWN
    }

    /** Returns the failure for an exception that refuses a request, and rethrows any other. */
    public static Failure of(RuntimeException refusal) {
      Kind kind =
          switch (refusal) {
            case IllegalArgumentException _ -> Kind.BAD_REQUEST;
            case SpaceFullException _ -> Kind.FULL;
            case LimitException _ -> Kind.LIMIT;
            case DeadlockException _ -> Kind.DEADLOCK;
            case TransactionLostException _ -> Kind.LOST;
            case SpaceClosedException _ -> Kind.CLOSED;
            default -> throw refusal;
          };
      return new Failure(kind, String.valueOf(refusal.getMessage()));
    }

    public RuntimeException toException() {
      return switch (kind) {
        case BAD_REQUEST -> new IllegalArgumentException(message);
        case LIMIT -> new LimitException(message);
        case FULL -> new SpaceFullException(message);
        case LOST -> new TransactionLostException(message);
        case DEADLOCK -> new DeadlockException(message);
        case CLOSED -> new SpaceClosedException(message);
        case UNREACHABLE -> new UnreachableException(message, null);
        case OUTCOME_UNKNOWN -> new OutcomeUnknownException(message);
      };
    }
  }
}
