package dev.dengon;

import static java.util.Objects.requireNonNull;

/**
 * A MessagePack extension value: bytes that Dengon stores and compares without understanding them.
 *
 * @param type from -128 to 127, except -1, which is the timestamp
 */
public record Extension(int type, Bytes data) {
  public Extension {
    if (type != (byte) type || type == -1) {
      throw new IllegalArgumentException(
          "an extension's type is from -128 to 127 and not -1 (a timestamp), but got " + type);
    }
    requireNonNull(data, "data");
  }
}
