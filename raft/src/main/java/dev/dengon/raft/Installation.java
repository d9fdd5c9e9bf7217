package dev.dengon.raft;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.util.function.CheckedRunnable;

/**
 * Keeps a follower to one of the leader's snapshots at a time. Ratis puts a file in place on one
 * thread and has it loaded on another, and would forget a second that came during the first's load.
 */
final class Installation {
  /** A load that has not begun by then never will: Ratis failed to put the file in place. */
  private static final long LOAD_BEGINS_WITHIN_SECONDS = 5;

  private final Semaphore idle = new Semaphore(1);
  private volatile boolean loading;

  /** Waits until the last snapshot has been loaded. */
  void begin() throws IOException {
    try {
      boolean acquired;
      do {
        acquired = idle.tryAcquire(LOAD_BEGINS_WITHIN_SECONDS, TimeUnit.SECONDS);
      } while (!acquired && loading);
      idle.drainPermits();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while a snapshot was being loaded");
    }
  }

  boolean isPending() {
    return idle.availablePermits() == 0;
  }

  void load(CheckedRunnable<IOException> load) throws IOException {
    loading = true;
    try {
      load.run();
    } finally {
      idle.release();
      loading = false;
    }
  }
}
