package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.statemachine.StateMachine;
import org.apache.ratis.util.ExitUtils;
import org.jspecify.annotations.Nullable;

/** A node's Ratis server and the groups on it: none until it has a charter. */
final class Groups implements AutoCloseable {
  final Identity identity;
  final Rooms rooms;
  final CompletableFuture<Void> failure = new CompletableFuture<>();

  final DataDirectory directory;
  private final Map<RaftGroupId, StateMachine> machines = new ConcurrentHashMap<>();

  /**
   * The cluster that the directory held. It is reported before the groups have started, or empty
   * nodes would take this one for their like, and found another with it.
   */
  private final @Nullable Charter stored;

  private @Nullable RaftServer server;
  private volatile List<Group> all = List.of();
  private volatile @Nullable Charter charter;
  private volatile InetSocketAddress clientAddress;

  Groups(Identity identity, DataDirectory directory, InetSocketAddress clientAddress)
      throws IOException {
    this.identity = identity;
    this.stored = identity.charter();
    this.directory = directory;
    this.clientAddress = clientAddress;
    this.rooms = new Rooms(this::all, directory);
  }

  /** Binds the Raft port, and starts the groups that the directory has or a single server needs. */
  synchronized void open(Function<Control.Request, Control.Response> control) throws IOException {
    // Otherwise a port that cannot be bound ends the whole JVM.
    ExitUtils.disableSystemExit();
    // Ratis would start the groups that it finds, but without their founders and past any failure.
    Path nowhere = directory.raftRoot().resolve("none");
    RaftProperties properties = RatisSettings.of(nowhere, identity.self);
    RaftServer built =
        RaftServer.newBuilder()
            .setServerId(identity.self.peerId())
            .setProperties(properties)
            .setParameters(Transport.parameters(identity, control, () -> charter != null))
            .setStateMachineRegistry(group -> requireNonNull(machines.get(group)))
            .build();
    server = built;
    RaftServerConfigKeys.setStorageDir(properties, List.of(directory.raftRoot().toFile()));
    try {
      built.start();
    } catch (IOException | RuntimeException e) {
      throw new IOException(
          "cannot listen for peers on " + identity.self.address() + ": " + rootOf(e).getMessage(),
          e);
    }
    if (stored != null) {
      start(stored);
    }
  }

  /** Starts the groups of a cluster, unless this node has one already. */
  synchronized void start(Charter wanted) throws IOException {
    if (charter != null) {
      return;
    }
    identity.adopt(identity.checked(wanted));
    List<Group> started = new ArrayList<>();
    try {
      for (int number = 0; number < wanted.groups(); number++) {
        started.add(Group.start(number, wanted.founders(), this));
      }
    } catch (IOException | RuntimeException e) {
      throw new IOException(explain(e), e);
    }
    identity.formed();
    rooms.refresh();
    all = List.copyOf(started);
    charter = wanted;
  }

  /** Ratis wraps a failure several times; the last {@link IOException} tells what went wrong. */
  private static String explain(Throwable failure) {
    Throwable telling = rootOf(failure);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException
          && !String.valueOf(cause.getCause()).equals(cause.getMessage())) {
        return String.valueOf(cause.getMessage());
      }
    }
    return telling.toString();
  }

  private static Throwable rootOf(Throwable failure) {
    return failure.getCause() == null ? failure : rootOf(failure.getCause());
  }

  synchronized RaftServer serverFor(RaftGroupId group, StateMachine machine) {
    machines.put(group, machine);
    return requireNonNull(server);
  }

  List<Group> all() {
    return all;
  }

  @Nullable Charter charter() {
    return charter;
  }

  void fail(Throwable cause) {
    failure.completeExceptionally(cause);
  }

  void failToStore(Throwable cause) {
    fail(directory.explain(cause));
  }

  void setClientAddress(InetSocketAddress address) {
    clientAddress = address;
  }

  Report report() {
    Charter current = charter;
    InetSocketAddress clients = clientAddress;
    return new Report(
        identity.self,
        clients.getPort() == 0 ? null : Addresses.format(clients),
        current != null ? current : stored,
        List.copyOf(identity.peers.keySet()),
        identity.wantedGroups(),
        identity.partitioned(),
        current == null ? List.of() : all.stream().map(Group::standing).toList());
  }

  @Override
  public void close() throws IOException {
    RaftServer running;
    synchronized (this) {
      running = server;
    }
    if (running != null) {
      running.close();
    }
  }
}
