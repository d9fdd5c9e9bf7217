package dev.dengon.raft;

/**
 * How much may be stored on a disk that is filling up. Taking a tuple out needs room too: its entry
 * in the log, and then a snapshot beside the old one before the log can go.
 *
 * @param usableBytes what the disk has left
 * @param logBytes what the logs take, and give back after the next snapshots
 */
record DiskRoom(long usableBytes, long logBytes, long snapshotBytes, int groups) {
  /** Left alone by snapshots, for the log to go on in. */
  private static final long LAST_BYTES = 8 << 20;

  /** The room moves in steps, so that it is not logged anew for each change on the disk. */
  private static final long STEP_BYTES = 256 << 10;

  /** For each group: the least log that is worth a snapshot, and the segments at its two ends. */
  long reserve() {
    return LAST_BYTES + 2L * groups * SnapshotPace.minLogBytes();
  }

  /**
   * Returns how many bytes may be stored in all. Beside the reserve, the disk must hold that much
   * two and a half times: an old snapshot, a log of half its size, and the new snapshot.
   */
  long bytes(long storedBytes) {
    long capacity = usableBytes + logBytes + Math.min(snapshotBytes, storedBytes);
    long room = Math.min((capacity - reserve()) * 2 / 5, usableBytes - LAST_BYTES);
    return Math.max(0, room) / STEP_BYTES * STEP_BYTES;
  }
}
