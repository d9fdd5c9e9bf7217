package dev.dengon;

/**
 * Operations that take effect together or not at all.
 *
 * <p>Its writes are private until commit. What it takes is hidden, and comes back in its old place
 * if it does not commit. What it reads cannot be taken by others until it ends. Once it has lost
 * its lease, its calls throw {@link TransactionLostException}.
 *
 * <p>Writes travel with the transaction's next other call, so a write that the space refuses fails
 * that call, and the transaction aborts.
 */
public interface Transaction extends Operations, AutoCloseable {
  /**
   * Returns a number higher than that of every earlier transaction in this space, or in its
   * partition if the space is split. An outside system that remembers the highest it has seen can
   * refuse a holder whose lease has passed on.
   */
  long fence();

  /** Returns false once the transaction was ended by its holder, or a call has found it lost. */
  boolean isOpen();

  /**
   * Makes the writes visible and the takes final. If the space refuses, the transaction aborts.
   *
   * @throws TransactionLostException if the lease ran out first
   */
  void commit();

  /** Undoes everything. Does nothing if the transaction has ended. */
  void abort();

  /** Starts the lease afresh, up to the deadline. Needed only without auto-renewal. */
  void renew();

  /**
   * Runs the action once, on a thread of its own, if the transaction is found lost or its lease
   * could not be renewed in time. It is the cue to stop work that another holder may be doing.
   */
  void onLost(Runnable action);

  /** Aborts unless the transaction has ended. */
  @Override
  void close();
}
