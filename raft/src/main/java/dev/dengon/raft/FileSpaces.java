package dev.dengon.raft;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.command.SpaceNames;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The spaces of a data directory, served within this process by what a server would use. */
public final class FileSpaces implements AutoCloseable {
  final RaftNode node;
  private final EmbeddedEdge edge;
  private boolean closed;

  private FileSpaces(RaftNode node, Limits limits, Clock clock) {
    this.node = node;
    this.edge = new EmbeddedEdge(node, limits, clock);
  }

  /**
   * Opens the directory, or makes it, and returns once all that it held is back.
   *
   * @throws IOException if it is in use, not Dengon's, of a newer format, or damaged
   */
  public static FileSpaces open(Path directory, Limits limits, Clock clock) throws IOException {
    Quiet.beforeRatis();
    try {
      return apart(() -> start(directory, limits, clock));
    } catch (CompletionException e) {
      Throwable cause = java.util.Objects.requireNonNull(e.getCause());
      throw cause instanceof IOException failure
          ? failure
          : new IOException("cannot open " + directory + ": " + cause.getMessage(), cause);
    }
  }

  private static FileSpaces start(Path directory, Limits limits, Clock clock) {
    RaftNode node;
    try {
      node = RaftNode.open(NodeOptions.of(directory).withLimits(limits));
    } catch (IOException e) {
      throw new CompletionException(e);
    }
    FileSpaces spaces = new FileSpaces(node, limits, clock);
    try {
      node.ready().join();
    } catch (RuntimeException e) {
      spaces.close();
      throw e;
    }
    return spaces;
  }

  /**
   * Runs on a daemon thread, so that Ratis's threads are daemons too and do not keep the JVM alive,
   * and so that the caller's interrupts do not close Ratis's files.
   */
  private static <T> T apart(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread.ofPlatform().daemon()::start).join();
  }

  /** Returns a new client of a space. */
  public Space open(String space) {
    return open(SpaceNames.check(space), () -> {});
  }

  Space open(String space, Runnable afterClose) {
    return new BackedSpace(EmbeddedBackend.connect(edge, space, afterClose));
  }

  boolean hasFailed() {
    return node.failure().isDone();
  }

  /** Fails the calls of clients that are still open, and lets go of the directory. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      var _ =
          apart(
              () -> {
                edge.close();
                node.close();
                return true;
              });
    }
  }
}
