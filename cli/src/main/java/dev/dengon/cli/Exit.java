package dev.dengon.cli;

/** The exit statuses. */
final class Exit {
  static final int DONE = 0;
  static final int NO_MATCH = 1;
  static final int BAD_INPUT = 2;

  /** The server is unreachable or said no, or the system would not do its part. */
  static final int REFUSED = 3;

  /** As shells report SIGINT. */
  static final int INTERRUPTED = 130;

  /** As shells report SIGPIPE. */
  static final int BROKEN_PIPE = 141;

  private Exit() {}
}
