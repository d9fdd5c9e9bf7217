package dev.dengon;

import org.jspecify.annotations.Nullable;

/** A space could not do what was asked. Subclasses tell the causes that a caller can act on. */
public class DengonException extends RuntimeException {
  public DengonException(String message) {
    super(message);
  }

  public DengonException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
