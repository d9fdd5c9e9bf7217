package dev.dengon.raft;

import dev.dengon.command.Fact;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;

/**
 * Takes one group's snapshots, one at a time on a thread of its own, and then has the log purged.
 * Ratis's own trigger is left off, since it stops the group for as long as the file takes to write.
 */
final class Snapshotter {
  private static final System.Logger LOG = System.getLogger(Snapshotter.class.getName());

  /** A replica's state when the log had been applied up to a position. */
  record Image(List<Fact> facts, TermIndex position, long storedBytes) {}

  /** What snapshots are taken of. */
  interface Source {
    Image capture() throws IOException;

    /** Drops the log up to an index, which a synced snapshot covers. */
    void purge(long index) throws IOException;
  }

  private final Source source;
  private final SnapshotFiles files;
  private final SnapshotPace pace = new SnapshotPace();
  private final AtomicBoolean underWay = new AtomicBoolean();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("dengon-snapshot").daemon().factory());
  private volatile boolean calledOff;

  Snapshotter(Source source, SnapshotFiles files) {
    this.source = source;
    this.files = files;
  }

  /** Notes that the state was read from the latest file, if there is one. */
  void loaded(long storedBytes) {
    SingleFileSnapshotInfo latest = files.getLatestSnapshot();
    pace.trying();
    pace.have(latest == null ? 0 : latest.getFile().getFileSize(), storedBytes);
  }

  /** Notes a log entry that has been applied, and starts a snapshot if one is due. */
  void applied(long entryBytes, long applyNanos, long storedBytes) {
    if (pace.isDueAfter(entryBytes, applyNanos, storedBytes)
        && underWay.compareAndSet(false, true)) {
      var _ = takeOrWarn().whenComplete((_, _) -> underWay.set(false));
    }
  }

  /** Returns a file with all that has been applied so far. The next snapshot deletes it. */
  CompletableFuture<Path> take() {
    CompletableFuture<Path> file = new CompletableFuture<>();
    try {
      thread.execute(
          () -> {
            try {
              file.complete(write());
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
              file.completeExceptionally(e);
            }
          });
    } catch (RejectedExecutionException e) {
      file.completeExceptionally(new IOException("the server is stopping", e));
    }
    return file;
  }

  private CompletableFuture<Path> takeOrWarn() {
    return take()
        .whenComplete(
            (_, failure) -> {
              if (failure != null && !calledOff) {
                LOG.log(Level.WARNING, "no snapshot was taken, so the log is kept: " + failure);
              }
            });
  }

  private Path write() throws IOException {
    pace.trying();
    Image image = source.capture();
    SingleFileSnapshotInfo latest = files.getLatestSnapshot();
    Path file =
        latest != null && latest.getIndex() >= image.position.getIndex()
            ? latest.getFile().getPath()
            : files.save(image.facts, image.position, () -> calledOff);
    pace.have(Files.size(file), image.storedBytes);
    source.purge(image.position.getIndex());
    return file;
  }

  /** Takes a last snapshot if that is quick and shortens the next start, and ends the thread. */
  void close(long storedBytes) {
    if (!thread.isShutdown() && pace.isDueAtStop(storedBytes)) {
      var _ = takeOrWarn();
    } else {
      calledOff = true;
    }
    thread.close();
  }
}
