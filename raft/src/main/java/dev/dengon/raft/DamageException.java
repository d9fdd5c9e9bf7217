package dev.dengon.raft;

import java.io.IOException;
import java.nio.file.Path;

/** A file of a data directory is not as Dengon left it. */
final class DamageException extends IOException {
  private static final String ADVICE =
      ". Nothing is served from a damaged directory: restore a backup into a new one, or, in a"
          + " cluster, empty it and rejoin as a new member";

  /** {@code fault} continues a sentence that starts with the file's name. */
  DamageException(Path file, String fault) {
    super(file + " " + fault + ADVICE);
  }

  /** {@code cause} names the file itself. */
  DamageException(IOException cause) {
    super(cause.getMessage() + ADVICE, cause);
  }
}
