package dev.dengon.partition;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps each of a client's transactions in one partition. A claim's id names its partition. A plain
 * transaction gets a negative id here, and really begins where it is first used.
 */
final class SplitTransactions {
  /** What {@link #actualId} returns for a transaction that has not been used. */
  static final long UNUSED = 0;

  private static final class Deferred {
    final Command.Begin begin;

    /** Set once, under this object's lock. */
    volatile long id = UNUSED;

    Deferred(Command.Begin begin) {
      this.begin = begin;
    }
  }

  private final Partitions partitions;
  private final Router router;
  private final AtomicLong lastDeferred = new AtomicLong();
  private final Map<Long, Deferred> deferred = new ConcurrentHashMap<>();

  /** Open claims that left the key open. The next one must not be tied to the same partition. */
  private final Map<Long, Command.Acquire> roaming = new ConcurrentHashMap<>();

  SplitTransactions(Partitions partitions, Router router) {
    this.partitions = partitions;
    this.router = router;
  }

  Reply begin(Command.Begin begin) {
    long id = lastDeferred.decrementAndGet();
    deferred.put(id, new Deferred(begin));
    return new Reply.Numeric(id);
  }

  /** Claims in whichever of the partitions has a match. */
  Reply claim(long candidates, Command.Acquire claim) {
    Reply reply = Search.run(partitions, candidates, claim);
    if (reply instanceof Reply.Claimed claimed) {
      roaming.put(claimed.transaction(), claim);
    }
    return reply;
  }

  /** Returns the id that names the transaction's partition. */
  long actualId(long id) {
    Deferred transaction = deferred.get(id);
    return transaction != null ? transaction.id : Math.max(id, UNUSED);
  }

  Reply run(long id, Command command) {
    long wanted = router.partitionsOf(command);
    if (Long.bitCount(wanted) > 1) {
      throw router.refusal(
          "this transaction uses a template that leaves the key open",
          "give the key a value, or begin with a claim, which may leave it open");
    }
    Reply reply = id < 0 ? runDeferred(id, wanted, command) : runAt(id, wanted, command);
    forgetIfEnded(id, command, reply);
    return reply;
  }

  /** Takes note of the reply to a call in a transaction. */
  void forgetIfEnded(long id, Command command, Reply reply) {
    if (ends(command, reply)) {
      deferred.remove(id);
      roaming.remove(id);
    }
  }

  private Reply runDeferred(long id, long wanted, Command command) {
    Deferred transaction = deferred.get(id);
    if (transaction == null) {
      return new Reply.Failure(Reply.Failure.Kind.LOST, "the transaction is no longer open");
    }
    synchronized (transaction) {
      if (transaction.id == UNUSED) {
        if (wanted == 0) {
          return command instanceof Command.Commit
              ? new Reply.Committed(0, null)
              : new Reply.Numeric(0);
        }
        Reply begun = partitions.ask(Long.numberOfTrailingZeros(wanted), 0, transaction.begin);
        if (!(begun instanceof Reply.Numeric actual)) {
          return begun;
        }
        transaction.id = actual.value();
      }
    }
    return runAt(transaction.id, wanted, command);
  }

  private Reply runAt(long id, long wanted, Command command) {
    int partition = Ids.partitionOf(id);
    if (wanted != 0 && wanted != 1L << partition) {
      throw router.refusal(
          "this transaction began in partition %d but reaches into partition %d"
              .formatted(partition, Long.numberOfTrailingZeros(wanted)),
          "give all that it reads, takes and writes the same key");
    }
    Command.Acquire claim = roaming.get(id);
    if (claim == null || !(command instanceof Command.Commit commit && commit.next())) {
      return partitions.ask(partition, id, command);
    }
    Reply reply = partitions.ask(partition, id, new Command.Commit(commit.writes(), false));
    if (reply instanceof Reply.Committed committed
        && claim(router.partitionsOf(claim), (Command.Acquire) claim.withTimeout(0))
            instanceof Reply.Claimed next) {
      return new Reply.Committed(committed.firstId(), next);
    }
    return reply;
  }

  /** A commit that is refused is followed by an abort. */
  private static boolean ends(Command command, Reply reply) {
    if (command instanceof Command.Abort) {
      return true;
    } else if (reply instanceof Reply.Failure failure) {
      return switch (failure.kind()) {
        case LOST -> true;
        case BAD_REQUEST, LIMIT, FULL -> false;
        default -> command instanceof Command.Commit;
      };
    }
    return command instanceof Command.Commit;
  }
}
