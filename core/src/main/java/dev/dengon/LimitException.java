package dev.dengon;

/** The call went past a limit, which the message names, and had no effect. */
public class LimitException extends DengonException {
  public LimitException(String message) {
    super(message);
  }
}
