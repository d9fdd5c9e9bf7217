package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import dev.dengon.DengonException;
import dev.dengon.Lease;
import dev.dengon.LimitException;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.SpaceFullException;
import dev.dengon.Transaction;
import dev.dengon.TransactionLostException;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as its holder sees it. Writes gather here and travel with the next call, so that a
 * claim with its writes and commit costs two round trips.
 */
class BackedTransaction extends BackedOperations implements Transaction {
  /** Writes that travel together, and the first of their ids once that is known. */
  private static final class Batch {
    final List<Write> writes = new ArrayList<>(2);
    volatile long firstId;
  }

  private static final int OPEN = 0;
  private static final int ENDED = 1;
  private static final int LOST = 2;

  private final long id;
  private final AtomicInteger state = new AtomicInteger(OPEN);
  private final ClaimOptions options;
  private volatile @Nullable LeaseKeeper keeper;

  /** Guarded by {@code this}, which is also held while a batch is sent, to keep calls in order. */
  private volatile @Nullable Batch unsent;

  BackedTransaction(Backend backend, long id, ClaimOptions options, @Nullable LeaseKeeper keeper) {
    super(backend);
    this.id = id;
    this.options = options;
    if (keeper != null) {
      this.keeper = keeper;
    }
  }

  @Override
  public long fence() {
    return backend.fenceOf(id);
  }

  @Override
  public boolean isOpen() {
    return state.get() == OPEN;
  }

  @Override
  public synchronized List<Lease> writeBatch(List<Write> writes) {
    checkOpen();
    List<Write> copy = List.copyOf(writes);
    Batch batch = unsent != null ? unsent : new Batch();
    int offset = batch.writes.size();
    batch.writes.addAll(copy);
    unsent = batch;
    if (Command.WriteAll.of(copy).timeout() > 0) {
      sendWrites();
    }
    return Results.leases(
        copy.size(), index -> new DeferredLease(() -> leaseOf(batch, offset + index)));
  }

  private Lease leaseOf(Batch batch, int index) {
    if (batch.firstId == 0) {
      sendWrites();
    }
    if (batch.firstId == 0) {
      throw new TransactionLostException("transaction " + id + " ended without making this write");
    }
    return new BackedLease(backend, batch.firstId + index);
  }

  private synchronized void sendWrites() {
    Batch batch = unsent;
    if (batch == null || !isOpen()) {
      return;
    }
    try {
      batch.firstId = Results.number(Caller.finish(backend, id, Command.WriteAll.of(batch.writes)));
    } catch (RuntimeException refusal) {
      // Committing without the write would be half a transaction.
      abortAfter(refusal);
      throw refusal;
    } finally {
      unsent = null;
    }
  }

  @Override
  final Reply call(Command command) throws InterruptedException {
    prepare();
    try {
      return Caller.call(backend, id, command);
    } catch (TransactionLostException | OutcomeUnknownException failure) {
      abortAfter(failure);
      throw failure;
    }
  }

  @Override
  final Reply finish(Command command) {
    prepare();
    try {
      return Caller.finish(backend, id, command);
    } catch (TransactionLostException | OutcomeUnknownException failure) {
      abortAfter(failure);
      throw failure;
    }
  }

  private void prepare() {
    if (unsent != null) {
      sendWrites();
    }
    checkOpen();
  }

  @Override
  public void commit() {
    commit(false);
  }

  /** Returns the answered call, which may have opened the next claim. */
  final OpeningCall commit(boolean next) {
    if (!state.compareAndSet(OPEN, ENDED)) {
      checkOpen();
    }
    Batch batch = unsent == null ? null : takeUnsent();
    try {
      Command commit = new Command.Commit(batch == null ? List.of() : batch.writes, next);
      OpeningCall call = new OpeningCall(backend, id, commit, options);
      Reply.Committed committed = (Reply.Committed) Caller.finish(backend, call);
      if (batch != null) {
        batch.firstId = committed.firstId();
      }
      return call;
    } catch (TransactionLostException lost) {
      state.set(LOST);
      throw lost;
    } catch (LimitException | IllegalArgumentException refusal) {
      // One that was refused on its way never reached the engine, which would have aborted.
      sendAbort(errorOf(refusal), 0);
      throw refusal;
    } finally {
      stopKeeper();
    }
  }

  private synchronized @Nullable Batch takeUnsent() {
    Batch batch = unsent;
    unsent = null;
    return batch;
  }

  @Override
  public void abort() {
    abort("it was aborted", 0);
  }

  @Override
  public void close() {
    abort("it was closed without a commit", 0);
  }

  final void abort(@Nullable String error, long delay) {
    if (isOpen() && state.compareAndSet(OPEN, ENDED)) {
      stopKeeper();
      sendAbort(error, delay);
    }
  }

  private void abortAfter(RuntimeException failure) {
    if (!(failure instanceof TransactionLostException)) {
      abort(errorOf(failure), 0);
    } else if (state.compareAndSet(OPEN, LOST)) {
      keeper().lost();
    }
  }

  /** A full space or an outage is no fault of the job, and does not count against it. */
  private static @Nullable String errorOf(RuntimeException failure) {
    boolean jobsFault =
        failure instanceof IllegalArgumentException
            || (failure instanceof LimitException && !(failure instanceof SpaceFullException));
    return jobsFault ? failure.getMessage() : null;
  }

  private void sendAbort(@Nullable String error, long delay) {
    try {
      Caller.finish(backend, id, new Command.Abort(error, delay));
    } catch (DengonException gone) {
      // Either it has been aborted already, or its lease will see to that.
    }
  }

  @Override
  public void renew() {
    long askedAt = backend.clock().now();
    finish(new Command.KeepAlive());
    keeper().renewed(askedAt);
  }

  @Override
  public void onLost(Runnable action) {
    keeper().onLost(requireNonNull(action, "action"));
  }

  private synchronized LeaseKeeper keeper() {
    LeaseKeeper known = keeper;
    if (known == null) {
      known = new LeaseKeeper(backend, id, options);
      known.setAlarm();
      keeper = known;
    }
    return known;
  }

  private void stopKeeper() {
    LeaseKeeper known = keeper;
    if (known != null) {
      known.stop();
    }
  }

  private void checkOpen() {
    switch (state.get()) {
      case ENDED ->
          throw new IllegalStateException("transaction " + id + " has been committed or aborted");
      case LOST -> throw new TransactionLostException("transaction " + id + " has been lost");
      default -> {}
    }
  }
}
