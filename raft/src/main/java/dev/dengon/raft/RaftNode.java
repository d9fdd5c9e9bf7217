package dev.dengon.raft;

import dev.dengon.journal.Journal;
import dev.dengon.journal.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.util.ExitUtils;

/** This process's share of a cluster, kept in a directory. A single server is a cluster of one. */
public final class RaftNode implements Storage {
  private static final RaftGroupId GROUP = RaftGroupId.valueOf(new UUID(0xDE7607, 0));

  private final RaftJournal journal = new RaftJournal();
  private final CompletableFuture<Void> failure = new CompletableFuture<>();
  private final SpaceMachine machine = new SpaceMachine(journal, failure::completeExceptionally);
  private final RaftServer server;

  private RaftNode(Path directory) throws IOException {
    // Otherwise a port that cannot be bound ends the whole JVM.
    ExitUtils.disableSystemExit();
    RaftPeer self = RaftPeer.newBuilder().setId("local").setAddress("127.0.0.1:0").build();
    server =
        RaftServer.newBuilder()
            .setServerId(self.getId())
            .setGroup(RaftGroup.valueOf(GROUP, self))
            .setOption(RaftStorage.StartupOption.RECOVER)
            .setProperties(
                RatisSettings.of(
                    directory.resolve("raft"), InetSocketAddress.createUnresolved("127.0.0.1", 0)))
            .setStateMachineRegistry(_ -> machine)
            .build();
    server.start();
  }

  /** Opens the directory, or makes it. */
  public static RaftNode open(Path directory) throws IOException {
    return new RaftNode(directory);
  }

  public static RaftNode open(NodeOptions options) throws IOException {
    return new RaftNode(options.directory());
  }

  /** Returns each group's state machine, by the group's number. */
  List<SpaceMachine> machines() {
    return List.of(machine);
  }

  /** Returns a future that completes once clients can be served. Its journals must be started. */
  public CompletableFuture<Void> ready() {
    return journal.firstServed.applyToEither(failure, Function.identity());
  }

  @Override
  public List<Journal> journals() {
    return List.of(journal);
  }

  @Override
  public Journal journalOf(String space) {
    return journal;
  }

  @Override
  public CompletableFuture<Void> failure() {
    return failure;
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
