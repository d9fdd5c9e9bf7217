package dev.dengon.journal;

import dev.dengon.DengonException;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Layout;
import dev.dengon.command.Topology;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a server keeps its spaces. Any thread may call it. */
public interface Storage extends AutoCloseable {
  /**
   * Returns every journal that {@link #journalOf} can return. A node has none until it is part of a
   * cluster, and from then on they stay the same.
   */
  List<Journal> journals();

  /** Must not be called while there are no journals. */
  Journal journalOf(String space);

  /**
   * Returns what a client that greets this space is told.
   *
   * @throws IllegalArgumentException if the space cannot be served as it is configured
   */
  Topology topologyOf(String space);

  /** Says where the server answers clients. */
  default void listening(InetSocketAddress address) {}

  /** Returns where the cluster's members serve clients, or nothing for a single server. */
  default List<String> members() {
    return List.of();
  }

  /** Returns where the leader of the space's group serves clients, if that is another node. */
  default @Nullable String leaderOf(String space) {
    return null;
  }

  /** Shows or changes the cluster. A refusal fails the future with a message for the user. */
  default CompletableFuture<ClusterStatus> manage(ClusterRequest request) {
    return CompletableFuture.failedFuture(
        new DengonException("this server keeps its spaces in memory, and is part of no cluster"));
  }

  /** Writes a backup, which can take long, and closes the stream only if it is whole. */
  default void backUp(java.io.OutputStream out) throws java.io.IOException {
    throw new java.io.IOException(
        "this server keeps its spaces in memory; copy one with 'dengon dump'");
  }

  /** Returns a future that fails, saying why, if the storage stops by itself. */
  CompletableFuture<Void> failure();

  @Override
  void close();

  /** Returns a storage whose spaces are lost when it closes. */
  static Storage inMemory() {
    return inMemory(Layout.PLAIN);
  }

  static Storage inMemory(Layout layout) {
    Journal journal = new MemoryJournal();
    return new Storage() {
      @Override
      public List<Journal> journals() {
        return List.of(journal);
      }

      @Override
      public Journal journalOf(String space) {
        return journal;
      }

      @Override
      public Topology topologyOf(String space) {
        layout.checkGreeting(space, List.of());
        return new Topology("", List.of(), 1, layout.partitioningOf(space));
      }

      @Override
      public CompletableFuture<Void> failure() {
        return new CompletableFuture<>();
      }

      @Override
      public void close() {}
    };
  }
}
