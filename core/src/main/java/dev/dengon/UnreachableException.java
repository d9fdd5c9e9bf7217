package dev.dengon;

import org.jspecify.annotations.Nullable;

/** No server answered, or the server refused this client. The call had no effect. */
public final class UnreachableException extends DengonException {
  public UnreachableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
