package dev.dengon;

import static java.util.Objects.requireNonNull;

/** A tuple together with how it is written. */
public record Write(Tuple tuple, WriteOptions options) {
  public Write {
    requireNonNull(tuple, "tuple");
    requireNonNull(options, "options");
  }

  public static Write of(Tuple tuple) {
    return new Write(tuple, WriteOptions.DEFAULT);
  }
}
