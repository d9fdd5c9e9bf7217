package dev.dengon.raft;

import dev.dengon.command.Event;
import dev.dengon.engine.Replica;
import dev.dengon.wire.EventReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** One group's replica, as Ratis drives it. Only Ratis's applying thread touches the replica. */
final class SpaceMachine extends BaseStateMachine {
  private final RaftJournal journal;
  private final Consumer<Throwable> onFailure;
  private final SimpleStateMachineStorage snapshots = new SimpleStateMachineStorage();
  private final Answers answers = new Answers();
  private final EventReader reader = new EventReader();
  private final Replica replica = new Replica(answers);

  /** The pieces so far of a batch whose last has not come. */
  private final List<Fragment> pieces = new ArrayList<>();

  private volatile long storedBytes;

  SpaceMachine(RaftJournal journal, Consumer<Throwable> onFailure) {
    this.journal = journal;
    this.onFailure = onFailure;
  }

  @Override
  public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage)
      throws IOException {
    super.initialize(server, group, storage);
    snapshots.init(storage);
    journal.attach(server, group);
  }

  @Override
  public StateMachineStorage getStateMachineStorage() {
    return snapshots;
  }

  @Override
  public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
    LogEntryProto entry = transaction.getLogEntry();
    try {
      apply(Fragment.decode(entry.getStateMachineLogEntry().getLogData()));
    } catch (RuntimeException | Error e) {
      onFailure.accept(e);
      throw e;
    }
    updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
    return CompletableFuture.completedFuture(Message.EMPTY);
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
