package dev.dengon.benchmarks.channels;

import dev.dengon.Bytes;

/** What the JDK's collections hold where a space holds {@code (name, id, payload)}. */
public record Message(long id, Bytes payload) {
  public Message(long id) {
    this(id, Payload.BYTES);
  }

  /** Returns the id, after checking the payload. */
  public long checkedId() {
    Payload.check(payload);
    return id;
  }
}
