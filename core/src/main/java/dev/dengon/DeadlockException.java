package dev.dengon;

/** The transaction was aborted because it and others waited on each other's locks. Try again. */
public final class DeadlockException extends TransactionLostException {
  public DeadlockException(String message) {
    super(message);
  }
}
