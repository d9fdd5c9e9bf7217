package dev.dengon.wire;

/** A frame is not what the protocol says it should be. */
public final class MalformedException extends IllegalArgumentException {
  public MalformedException(String message) {
    super(message);
  }

  MalformedException(String message, Throwable cause) {
    super(message, cause);
  }
}
