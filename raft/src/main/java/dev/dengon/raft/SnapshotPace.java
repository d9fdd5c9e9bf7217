package dev.dengon.raft;

/**
 * Says when a snapshot is due: once the log since the last costs half as much to keep and replay as
 * that snapshot does. So the writing of snapshots is at most a fixed share of all work, and the
 * disk and a restart are in proportion to what is stored. Any thread may call this.
 */
final class SnapshotPace {
  /** The system property that sets the least log, in bytes, that is worth a snapshot. */
  static final String MIN_LOG_PROPERTY = "dengon.snapshot-bytes";

  /** What an entry costs to replay whatever is in it, in bytes of events. */
  private static final int BYTES_PER_ENTRY = 256;

  /** Short requests can be slow to apply, so time counts too. */
  private static final int NANOS_PER_BYTE = 64;

  /** Past this much of the memory budget, a snapshot would hold up a stop for seconds. */
  private static final long MAX_STORED_AT_STOP = 256 << 20;

  private final long minLog = minLogBytes();
  private long logged;
  private long loggedAtLastTry;
  private long lastFileBytes;
  private long storedAtLastSnapshot;

  static long minLogBytes() {
    return Long.getLong(MIN_LOG_PROPERTY, 16 << 20);
  }

  /** Counts a log entry, and returns whether a snapshot should now be tried. */
  synchronized boolean isDueAfter(long entryBytes, long applyNanos, long storedBytes) {
    logged += Math.max(entryBytes + BYTES_PER_ENTRY, applyNanos / NANOS_PER_BYTE);
    // A space that has been drained gives its disk back without waiting for that much log.
    long wanted = storedBytes < storedAtLastSnapshot / 4 ? 0 : lastFileBytes / 2;
    return logged - loggedAtLastTry >= Math.max(minLog, wanted);
  }

  synchronized boolean isDueAtStop(long storedBytes) {
    return logged >= minLog / 16 && storedBytes <= MAX_STORED_AT_STOP;
  }

  /** Notes a try. If it fails, the next waits for as much log again. */
  synchronized void trying() {
    loggedAtLastTry = logged;
  }

  /** Notes a snapshot of the state at the last try. */
  synchronized void have(long fileBytes, long storedBytes) {
    logged -= loggedAtLastTry;
    loggedAtLastTry = 0;
    lastFileBytes = fileBytes;
    storedAtLastSnapshot = storedBytes;
  }
}
