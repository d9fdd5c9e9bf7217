package dev.dengon.raft;

/**
 * How much may be stored on a disk that is filling up. Taking a tuple out needs room too: its entry
 * in the log, and then a snapshot beside the old one before the log can go.
 */
final class DiskRoom {
  /** For each group: the segment being written, and the one before it until a snapshot is done. */
  private static final long RESERVE_BYTES_PER_GROUP = 16 << 20;

  private static final long RESERVE_BYTES = 8 << 20;

  /** The room moves in steps, so that it is not logged anew for each change on the disk. */
  private static final long STEP_BYTES = 256 << 10;

  private DiskRoom() {}

  /**
   * Returns how many bytes may be stored in all. Growing by G from S takes G in the log and S + G
   * in the next snapshot, and the reserve must remain after both.
   */
  static long of(long usableBytes, long storedBytes, int groups) {
    long growth = (usableBytes - reserve(groups) - storedBytes) / 2;
    return Math.max(0, storedBytes + growth) / STEP_BYTES * STEP_BYTES;
  }

  static long reserve(int groups) {
    return RESERVE_BYTES + groups * RESERVE_BYTES_PER_GROUP;
  }
}
