package dev.dengon.raft;

import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Layout;
import dev.dengon.command.PartitionName;
import dev.dengon.command.Partitioning;
import dev.dengon.command.Placement;
import dev.dengon.command.Topology;
import dev.dengon.journal.Journal;
import dev.dengon.journal.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This process's share of a cluster, kept in a directory. A single server is a cluster of one. */
public final class RaftNode implements Storage {
  private final NodeOptions options;
  private final Layout layout;
  final DataDirectory directory;
  private final Groups groups;
  private final Neighbours neighbours;
  private final Membership membership;
  private final Steward steward;

  private RaftNode(NodeOptions options, DataDirectory directory, Consumer<String> notices)
      throws IOException {
    this.options = options;
    this.directory = directory;
    layout = new Layout(options.memoryOnly(), options.partitioned());
    groups = new Groups(new Identity(options, directory), directory, options.clientAddress());
    neighbours = new Neighbours(groups);
    membership = new Membership(groups, neighbours);
    steward = new Steward(groups, neighbours, membership, notices);
    try {
      groups.open(membership::answer);
      checkNeedsNoPeers();
    } catch (IOException | RuntimeException e) {
      neighbours.close();
      groups.close();
      throw e;
    }
    steward.start();
  }

  /** Opens a single server's directory, or makes it. */
  public static RaftNode open(Path directory) throws IOException {
    return open(NodeOptions.of(directory));
  }

  public static RaftNode open(NodeOptions options) throws IOException {
    return open(options, _ -> {});
  }

  /**
   * Opens the directory, or makes it, and starts looking for the peers.
   *
   * @param notices gets a line for each change of leaders or members, and what the node waits for
   * @throws IllegalArgumentException if the options are bad, or do not fit the directory
   */
  public static RaftNode open(NodeOptions options, Consumer<String> notices) throws IOException {
    Identity.check(options);
    DataDirectory directory = DataDirectory.open(options.directory());
    try {
      return new RaftNode(options, directory, notices);
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  private void checkNeedsNoPeers() {
    for (Group group : groups.all()) {
      List<Member> members = group.standing().members();
      if (groups.identity.isAlone()
          && !(members.size() == 1 && Member.includes(members, groups.identity.self.id()))) {
        throw new IllegalArgumentException(
            options.directory()
                + " belongs to a node of a cluster; serve it with --node and --peers");
      }
    }
  }

  /** Returns each group's state machine, by the group's number. */
  List<SpaceMachine> machines() {
    return groups.all().stream().map(group -> group.machine).toList();
  }

  /**
   * Returns a future that completes once a single server can serve, for which its journals must be
   * started. A node of a cluster is ready at once: its clients wait for a leader.
   */
  public CompletableFuture<Void> ready() {
    if (!groups.identity.isAlone()) {
      return CompletableFuture.completedFuture(null);
    }
    return replayed().thenRun(() -> layout.checkStored(storedSpaces()));
  }

  /** Returns a future that completes once a single server has back all that it held. */
  CompletableFuture<Void> replayed() {
    return CompletableFuture.allOf(
            groups.all().stream()
                .map(group -> group.journal.firstServed)
                .toArray(CompletableFuture<?>[]::new))
        .applyToEither(groups.failure, Function.identity());
  }

  List<String> storedSpaces() {
    return machines().stream().flatMap(machine -> machine.spacesWithTuples().stream()).toList();
  }

  @Override
  public List<Journal> journals() {
    return groups.all().stream()
        .<Journal>flatMap(group -> Stream.of(group.journal, group.memory))
        .toList();
  }

  @Override
  public Journal journalOf(String space) {
    List<Group> all = groups.all();
    Group group = all.get(Placement.groupOf(space, all.size()));
    return layout.isMemoryOnly(space) ? group.memory : group.journal;
  }

  @Override
  public Topology topologyOf(String space) {
    layout.checkGreeting(space, storedSpaces());
    checkSplitIsShared(PartitionName.spaceOf(space));
    Charter charter = groups.identity.isAlone() ? null : neighbours.view().charter();
    return new Topology(
        charter == null ? "" : charter.cluster(),
        members(),
        groups.all().size(),
        layout.partitioningOf(space));
  }

  /**
   * Where nodes disagree on a split, only a majority's is served. Tuples stored under two would
   * leave no config by which the space could be opened.
   */
  private void checkSplitIsShared(String space) {
    Partitioning own = layout.partitioningOf(space);
    List<Member> members = neighbours.view().members();
    List<Report> reports =
        members.stream().flatMap(member -> Stream.ofNullable(neighbours.of(member))).toList();
    List<Report> differing =
        reports.stream()
            .filter(report -> !Objects.equals(own, report.partitioned().get(space)))
            .toList();
    if (!differing.isEmpty() && 2 * (reports.size() - differing.size()) <= members.size()) {
      Report other = differing.getFirst();
      throw new IllegalArgumentException(
          "the space %s is %s on the node %s, and %s on %s. Give every node the same config"
              .formatted(
                  space,
                  Partitioning.describe(own),
                  groups.identity.self.name(),
                  Partitioning.describe(other.partitioned().get(space)),
                  other.node().name()));
    }
  }

  @Override
  public void listening(InetSocketAddress address) {
    if (options.clientAddress().getPort() == 0) {
      groups.setClientAddress(address);
    }
  }

  @Override
  public List<String> members() {
    return groups.identity.isAlone()
        ? List.of()
        : neighbours.view().members().stream()
            .flatMap(member -> Stream.ofNullable(neighbours.clientAddressOf(member)))
            .toList();
  }

  @Override
  public @Nullable String leaderOf(String space) {
    View view = neighbours.view();
    int count = view.groups().size();
    Report leader = count == 0 ? null : view.leader(Placement.groupOf(space, count));
    return leader == null
            || leader.node().equals(groups.identity.self)
            || !neighbours.isLively(leader)
        ? null
        : leader.clientAddress();
  }

  @Override
  public CompletableFuture<ClusterStatus> manage(ClusterRequest request) {
    return neighbours.inBackground(() -> membership.manage(request));
  }

  @Override
  public void backUp(java.io.OutputStream out) throws IOException {
    Backups.write(groups.all(), out);
  }

  @Override
  public CompletableFuture<Void> failure() {
    return groups.failure;
  }

  @Override
  public void close() {
    steward.close();
    neighbours.close();
    try {
      directory.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
