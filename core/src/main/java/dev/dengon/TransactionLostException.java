package dev.dengon;

/** The transaction was aborted under its holder, and nothing that it did took effect. */
public class TransactionLostException extends DengonException {
  public TransactionLostException(String message) {
    super(message);
  }
}
