package dev.dengon.raft;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.command.Layout;
import dev.dengon.command.Partitioning;
import dev.dengon.command.SpaceNames;
import dev.dengon.partition.AllGroups;
import dev.dengon.partition.SplitBackend;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** The spaces of a data directory, served within this process by what a server would use. */
public final class FileSpaces implements AutoCloseable {
  final RaftNode node;
  final EmbeddedEdge edge;
  private boolean closed;

  /** With no config to go by, a space is split if its stored tuples are. */
  private volatile Layout layout = Layout.PLAIN;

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
      node.replayed().join();
      spaces.layout = Layout.ofStored(node.storedSpaces());
      spaces.layout.checkStored(node.storedSpaces());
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
    // One for each backend, and one for this call.
    AtomicInteger uses = new AtomicInteger(1);
    Runnable release =
        () -> {
          if (uses.decrementAndGet() == 0) {
            afterClose.run();
          }
        };
    Function<String, Backend> connect =
        name -> {
          uses.incrementAndGet();
          return EmbeddedBackend.connect(edge, name, release);
        };
    try {
      int groups = node.machines().size();
      Partitioning partitioning = layout.partitioningOf(space);
      Backend backend =
          partitioning == null
              ? connect.apply(space)
              : SplitBackend.open(space, partitioning, groups, connect);
      Function<String, Backend> visit = name -> EmbeddedBackend.connect(edge, name, () -> {});
      return new BackedSpace(backend, new AllGroups(backend, groups, visit));
    } finally {
      release.run();
    }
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
