package dev.dengon.wire;

/** The numbers that both ends agree on. */
public final class Protocol {
  public static final int VERSION = 1;
  public static final int DEFAULT_PORT = 7411;

  /** Each frame starts with its length in this many bytes, big-endian. */
  public static final int LENGTH_BYTES = 4;

  /** The request id of what concerns the connection as a whole. */
  public static final long CONNECTION = 0;

  /** The request id of a backup's pieces. */
  public static final long BACKUP = 1;

  /** The longest first frame, so that a stranger's bytes are turned away at once. */
  public static final int MAX_HELLO_BYTES = 4096;

  /** A node of a cluster sends each client something this often. */
  public static final int PULSE_MILLIS = 300;

  static final String GREETING = "dengon";

  // Requests.
  static final int PING = 0;
  static final int WITHDRAW = 1;
  static final int GOODBYE = 2;
  static final int WRITE = 10;
  static final int WRITE_IF_ABSENT = 11;
  static final int REPLACE = 12;
  static final int FETCH = 13;
  static final int COUNT = 14;
  static final int CLEAR = 15;
  static final int RENEW = 16;
  static final int CANCEL = 17;
  static final int RESCHEDULE = 18;
  static final int BEGIN = 20;
  static final int CLAIM = 21;
  static final int EXCHANGE = 22;
  static final int COMMIT = 23;
  static final int ABORT = 24;
  static final int KEEP_ALIVE = 25;
  static final int STATUS = 30;
  static final int DUMP = 31;
  static final int LIST_DEAD = 32;
  static final int RETRY_DEAD = 33;
  static final int PURGE_DEAD = 34;
  static final int LIST_SPACES = 35;
  static final int DROP = 36;

  // Replies.
  static final int NONE = 0;
  static final int NUMBER = 1;
  static final int TUPLES = 2;
  static final int REPLACED = 3;
  static final int CLAIMED = 4;
  static final int COMMITTED = 5;
  static final int DUMPED = 6;
  static final int DEAD_LETTERS = 7;
  static final int INSPECTED = 8;
  static final int SPACES = 9;
  static final int FAILURE = 10;

  // A reply's flags.
  static final int KEPT = 1;
  static final int MORE = 2;

  // Matches that are arrays.
  static final int MATCH_ANY = 0;
  static final int MATCH_REST = 1;
  static final int MATCH_EQUAL = 2;
  static final int MATCH_TYPE = 3;
  static final int MATCH_RANGE = 4;
  static final int MATCH_ONE_OF = 5;
  static final int MATCH_REGEX = 6;
  static final int MATCH_SUBJECT = 7;
  static final int MATCH_HAS = 8;
  static final int MATCH_BIND = 9;

  private Protocol() {}
}
