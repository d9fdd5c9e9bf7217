package dev.dengon.raft;

import dev.dengon.command.Event;
import dev.dengon.engine.Replica;
import dev.dengon.engine.Restoration;
import dev.dengon.wire.EventReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * One group's replica, as Ratis drives it. Only Ratis's applying thread changes the replica, under
 * a lock that other threads take to look at it between two entries.
 */
final class SpaceMachine extends BaseStateMachine implements Snapshotter.Source {
  private static final long LOG_WRITES_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final RaftJournal journal;
  private final HighWaterMark mark;
  private final Consumer<Throwable> onFailure;
  private final SnapshotFiles snapshots = new SnapshotFiles();
  private final Snapshotter snapshotter = new Snapshotter(this, snapshots);
  private final Installation installation = new Installation();
  private final Answers answers = new Answers();
  private final EventReader reader = new EventReader();
  private final Object lock = new Object();
  private Replica replica = new Replica(answers);

  /**
   * The last entry that left no batch in pieces, from which the log can be replayed. Null before
   * the first, and while the replica is not as the log says.
   */
  private @Nullable TermIndex boundary;

  /** The pieces so far of a batch whose last has not come. */
  private final List<Fragment> pieces = new ArrayList<>();

  private volatile long storedBytes;

  SpaceMachine(RaftJournal journal, HighWaterMark mark, Consumer<Throwable> onFailure) {
    this.mark = mark;
    this.journal = journal;
    this.onFailure = onFailure;
  }

  @Override
  public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage)
      throws IOException {
    super.initialize(server, group, storage);
    snapshots.init(storage);
    load();
    journal.attach(server, group);
  }

  /** Makes a new group's directory start from a snapshot file, which is checked and copied. */
  static void seed(Path groupDirectory, Path snapshot) throws IOException {
    SnapshotFiles.seed(groupDirectory, snapshot);
  }

  private void load() throws IOException {
    synchronized (lock) {
      // The heap need not hold the old state and the new together.
      replica = new Replica(answers);
      boundary = null;
      pieces.clear();
    }
    Restoration restoration = new Restoration(answers);
    TermIndex position = snapshots.load(restoration);
    if (position != null) {
      synchronized (lock) {
        replica = restoration.finish();
        boundary = position;
        storedBytes = replica.storedBytes();
      }
      setLastAppliedTermIndex(position);
      snapshotter.loaded(storedBytes);
    }
  }

  /** Ratis has the leader's snapshot, and is about to put it in place of this node's. */
  @Override
  public void pause() {
    try {
      awaitLogWrites();
      installation.begin();
      snapshots.prepareToBeReplaced();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Ratis is about to drop the writes that are queued, and would never answer their sender. It also
   * deletes the log, and stops the group if the applying thread is still reading that.
   */
  private void awaitLogWrites() throws IOException {
    RaftLog log = log();
    long start = System.nanoTime();
    DivisionInfo info = getServer().join().getDivision(getGroupId()).getInfo();
    while ((log.getFlushIndex() < log.getNextIndex() - 1
            || info.getLastAppliedIndex() < log.getLastCommittedIndex())
        && System.nanoTime() - start < LOG_WRITES_NANOS) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  private RaftLog log() throws IOException {
    return getServer().join().getDivision(getGroupId()).getRaftLog();
  }

  @Override
  public void reinitialize() throws IOException {
    try {
      installation.load(this::load);
    } catch (IOException | RuntimeException | Error e) {
      onFailure.accept(e);
      throw e;
    }
  }

  @Override
  public LifeCycle.State getLifeCycleState() {
    return installation.isPending() ? LifeCycle.State.PAUSED : LifeCycle.State.RUNNING;
  }

  /** See {@link Snapshotter#take}. Any thread may call this. */
  CompletableFuture<Path> snapshotNow() {
    return snapshotter.take();
  }

  @Override
  public Snapshotter.Image capture() throws IOException {
    synchronized (lock) {
      if (boundary == null) {
        throw new IOException("this node has no state to take a snapshot of");
      }
      return new Snapshotter.Image(replica.capture(), boundary, storedBytes);
    }
  }

  @Override
  public void purge(long index) throws IOException {
    var _ = log().purge(index);
  }

  @Override
  public void close() {
    snapshotter.close(storedBytes);
  }

  @Override
  public StateMachineStorage getStateMachineStorage() {
    return snapshots;
  }

  @Override
  public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
    LogEntryProto entry = transaction.getLogEntry();
    ByteString data = entry.getStateMachineLogEntry().getLogData();
    long start = System.nanoTime();
    try {
      mark.reached(entry.getIndex());
      synchronized (lock) {
        TermIndex before = boundary;
        boundary = null;
        apply(Fragment.decode(data));
        boundary = pieces.isEmpty() ? TermIndex.valueOf(entry) : before;
      }
    } catch (RuntimeException | Error e) {
      onFailure.accept(e);
      throw e;
    }
    updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
    snapshotter.applied(data.size(), System.nanoTime() - start, storedBytes);
    return CompletableFuture.completedFuture(Message.EMPTY);
  }

  @Override
  public void notifyTermIndexUpdated(long term, long index) {
    super.notifyTermIndexUpdated(term, index);
    synchronized (lock) {
      boundary = pieces.isEmpty() ? TermIndex.valueOf(term, index) : boundary;
    }
  }

  private void apply(Fragment fragment) {
    if (fragment.number() != pieces.size()
        || (!pieces.isEmpty() && pieces.getFirst().batch() != fragment.batch())) {
      pieces.clear();
    }
    if (fragment.number() == pieces.size()) {
      pieces.add(fragment);
      if (fragment.last()) {
        applyBatch(fragment.batch());
        pieces.clear();
        storedBytes = replica.storedBytes();
      }
    }
  }

  /** Returns what the stored tuples take of the memory budget. Any thread may call this. */
  long storedBytes() {
    return storedBytes;
  }

  /** Returns the names of the spaces that hold any tuple. Any thread may call this. */
  Set<String> spacesWithTuples() {
    synchronized (lock) {
      return replica.spacesWithTuples();
    }
  }

  private void applyBatch(long batch) {
    // The leader still has its events, and need not decode them.
    List<Event> own = journal.eventsOf(batch);
    answers.wanted = own != null;
    if (own != null) {
      own.forEach(replica::apply);
      journal.applied(batch, answers.drain(), replica.nextDeadline(), replica.hasClients());
    } else {
      reader.read(
          ByteString.copyFrom(pieces.stream().map(Fragment::content).toList()).toByteArray(),
          replica::apply);
    }
  }

  @Override
  public void notifyLeaderReady() {
    journal.elected(replica.now());
  }

  @Override
  public void notifyNotLeader(Collection<TransactionContext> pending) {
    journal.deposed();
  }

  @Override
  public void notifyLeaderChanged(RaftGroupMemberId member, RaftPeerId leader) {
    if (!member.getPeerId().equals(leader)) {
      journal.deposed();
    }
  }

  @Override
  public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
    onFailure.accept(cause);
  }
}
