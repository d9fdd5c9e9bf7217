package dev.dengon;

/**
 * The call was sent, and contact was lost for too long to learn its result. It took effect once or
 * not at all, and will not be sent again.
 */
public final class OutcomeUnknownException extends DengonException {
  public OutcomeUnknownException(String message) {
    super(message);
  }
}
