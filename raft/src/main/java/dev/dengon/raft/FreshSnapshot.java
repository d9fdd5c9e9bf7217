package dev.dengon.raft;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientRequest;

/** Gets a snapshot with all that a group has acknowledged, from a follower as from the leader. */
final class FreshSnapshot {
  /** Long enough for an election. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(100);

  private FreshSnapshot() {}

  static InputStream open(Group group) throws IOException {
    try {
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (!catchUp(group)) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException("this node has no majority, or is behind it; ask another node");
        }
        Thread.sleep(PAUSE);
      }
      while (true) {
        try {
          return Files.newInputStream(group.machine.snapshotNow().get());
        } catch (NoSuchFileException overtaken) {
          // A newer one has just taken its place, unless someone else deleted it.
          if (System.nanoTime() - deadline > 0) {
            throw overtaken;
          }
        }
      }
    } catch (ExecutionException e) {
      throw new IOException(DiskFiles.describe(java.util.Objects.requireNonNull(e.getCause())), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the backup was interrupted");
    }
  }

  /** A linearizable read returns once this node has applied all that was committed before it. */
  private static boolean catchUp(Group group) throws IOException, InterruptedException {
    RaftClientRequest read =
        RaftClientRequest.newBuilder()
            .setClientId(ClientId.randomId())
            .setServerId(group.division.getId())
            .setGroupId(Group.idOf(group.number))
            .setMessage(Message.EMPTY)
            .setType(RaftClientRequest.readRequestType())
            .build();
    try {
      return group
          .division
          .getRaftServer()
          .submitClientRequestAsync(read)
          .get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
          .isSuccess();
    } catch (ExecutionException | TimeoutException noLeader) {
      return false;
    }
  }
}
