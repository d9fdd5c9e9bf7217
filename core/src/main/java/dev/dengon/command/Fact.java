package dev.dengon.command;

import dev.dengon.Bytes;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Tuple;
import dev.dengon.value.Durations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a replica's state; a list of them is a snapshot. Facts never change, arrays included.
 *
 * <p>{@link Basics} comes first, then the clients, then each {@link Space} with what it holds, and
 * last the blocked calls. A fact refers only to earlier ones, and to a {@link Caller} by how many
 * came before it. Times are nanoseconds since 1970, and a transaction of 0 is none.
 */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Fact {
  /** When a timer fires. Of two with the same deadline, the lower order fires first. */
  record Alarm(long deadline, long order) {
    public static final Alarm NEVER = new Alarm(Durations.FOREVER, 0);
  }

  /** The time, the counters and the limits. */
  record Basics(
      long now,
      long nextId,
      long nextRank,
      long nextOrder,
      Limits limits,
      long room,
      String roomReason)
      implements Fact {}

  /** Whom things belong to. One that is closed lives on only in its open transactions. */
  record Caller(String name, String space, boolean closed) implements Fact {}

  /** A caller's lease, with its connection if it has one. */
  record Client(
      long id,
      int caller,
      Bytes secret,
      long leaseMillis,
      long lastHeard,
      Alarm lease,
      long acknowledged,
      @Nullable Long connection)
      implements Fact {}

  /** A reply that the last {@link Client} has not acknowledged. */
  record Kept(long requestId, Reply reply) implements Fact {}

  /** Starts a space. The callers are those that use it, in the order they began to. */
  record Space(String name, long[] callers, Alarm deadlockCheck) implements Fact {}

  /**
   * Available tuples of which there is nothing more to say.
   *
   * @param expiries empty, or the deadline and order of each tuple's {@link Alarm} in turn
   */
  record Tuples(int priority, long[] ids, Tuple[] tuples, long[] expiries) implements Fact {}

  /**
   * Any other tuple.
   *
   * @param delay null if no delay runs
   * @param owner the caller with which it goes, or -1
   */
  record Stored(
      long id,
      int priority,
      Tuple tuple,
      State state,
      Alarm expiry,
      @Nullable Alarm delay,
      int owner,
      @Nullable Failures failures)
      implements Fact {
    /** Where a tuple stands. */
    public enum State {
      AVAILABLE,
      HELD,
      UNCOMMITTED,
      DELAYED,
      DEAD
    }

    /** Its failed attempts, and for a dead letter the last of them. */
    public record Failures(int attempts, String error, long time) {}
  }

  /**
   * An open transaction or claim.
   *
   * @param claim a claim's inputs; empty for a plain transaction
   * @param firstInput the tuple that failed attempts count against, or 0
   * @param locked the tuples that it has taken and written, in that order
   */
  record Transaction(
      long id,
      int caller,
      ClaimOptions options,
      long openedAt,
      Alarm lease,
      List<Input> claim,
      int attempt,
      long firstInput,
      long[] locked,
      long[] read)
      implements Fact {}

  /** The transactions that have read a tuple, in the order they did. */
  record Readers(long tuple, long[] transactions) implements Fact {}

  /**
   * Ends a space, with three sets in the order they were filled.
   *
   * @param contended tuples on which a read lock was refused for a waiting taker's sake
   * @param writers transactions whose blocked calls have yet to hear of their own writes
   * @param blocked transactions that have a blocked call
   */
  record Pending(long[] contended, long[] writers, long[] blocked) implements Fact {}

  /**
   * A blocked call. They come in any order.
   *
   * @param refusal for a write that waits for room, what it is told if it gets none
   * @param line present if it is the first of the calls that need the same thing
   */
  record Waiting(
      long client,
      long requestId,
      long transaction,
      Command command,
      long rank,
      long since,
      Alarm timeout,
      @Nullable String refusal,
      @Nullable Line line)
      implements Fact {
    /**
     * How a line is filed. That depends on what came and went before, and decides how much work a
     * join is charged.
     *
     * @param inputs as the call that began the line spelled them
     * @param watchedInput which input it is filed under, or -1 for all
     * @param keys which of its template's keys each filing is under
     */
    public record Line(List<Input> inputs, int watchedInput, long[] keys) {}
  }
}
