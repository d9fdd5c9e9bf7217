package dev.dengon;

/** The space was closed or dropped before the call could take effect. */
public final class SpaceClosedException extends DengonException {
  public SpaceClosedException(String message) {
    super(message);
  }
}
