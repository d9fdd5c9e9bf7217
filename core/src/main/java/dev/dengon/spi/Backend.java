package dev.dengon.spi;

import dev.dengon.Tuple;

/** One client's way to an engine, in this process or another. Safe for any number of threads. */
public interface Backend {
  /** Starts a call without waiting for it. It gets exactly one reply, whatever happens. */
  void submit(Call call);

  /**
   * Starts a call and waits for its reply. Returns false, with the interrupt flag cleared, if the
   * thread was interrupted first.
   */
  boolean submitAndWait(Call call);

  /** Asks that a blocked call end as its timeout would. A reply follows either way. */
  void withdraw(Call call);

  /** Returns whether a transaction here lasts only while the client keeps renewing it. */
  boolean needsRenewals();

  /** Returns the clock by which this client times its renewals. */
  Clock clock();

  /** See {@link dev.dengon.Space#partitionOf}. */
  default int partitionOf(Tuple tuple) {
    return 0;
  }

  /** See {@link dev.dengon.Transaction#fence}. */
  default long fenceOf(long transaction) {
    return transaction;
  }

  void close();
}
