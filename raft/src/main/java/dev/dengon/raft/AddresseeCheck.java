package dev.dengon.raft;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.ReadIndexRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.thirdparty.io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import org.apache.ratis.thirdparty.io.grpc.Metadata;
import org.apache.ratis.thirdparty.io.grpc.ServerCall;
import org.apache.ratis.thirdparty.io.grpc.ServerCallHandler;
import org.apache.ratis.thirdparty.io.grpc.ServerInterceptor;
import org.apache.ratis.thirdparty.io.grpc.Status;

/**
 * Refuses Raft's messages unless they are meant for this very storage. Ratis answers whatever
 * reaches its port, so a node would vote and acknowledge for whoever had its address before.
 */
final class AddresseeCheck implements ServerInterceptor {
  private final RaftPeerId self;
  private final BooleanSupplier started;

  /** By group. Ratis appends outside the lock under which it replaces the log by a snapshot. */
  private final Map<Object, ReentrantReadWriteLock> logs = new ConcurrentHashMap<>();

  AddresseeCheck(RaftPeerId self, BooleanSupplier started) {
    this.self = self;
    this.started = started;
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
      private boolean refused;

      @Override
      public void onMessage(Q message) {
        if (!isForThisNode(message)) {
          refuse(Status.PERMISSION_DENIED.withDescription("not for this node"));
        } else if (message instanceof InstallSnapshotRequestProto && !started.getAsBoolean()) {
          // Ratis holds off entries while a group starts, but a snapshot would make the start fail.
          refuse(Status.UNAVAILABLE.withDescription("still starting"));
        } else if (!refused) {
          Lock lock = lockFor(message);
          lock.lock();
          try {
            super.onMessage(message);
          } finally {
            lock.unlock();
          }
        }
      }

      private void refuse(Status status) {
        if (!refused) {
          refused = true;
          call.close(status, new Metadata());
        }
      }

      @Override
      public void onHalfClose() {
        if (!refused) {
          super.onHalfClose();
        }
      }
    };
  }

  /** Keeps entries and snapshots of one group apart. Other messages get a lock of their own. */
  private Lock lockFor(Object message) {
    return switch (message) {
      case AppendEntriesRequestProto append -> logOf(append.getServerRequest()).readLock();
      case InstallSnapshotRequestProto snapshot -> logOf(snapshot.getServerRequest()).writeLock();
      default -> new ReentrantLock();
    };
  }

  private ReentrantReadWriteLock logOf(RaftRpcRequestProto header) {
    return logs.computeIfAbsent(header.getRaftGroupId().getId(), _ -> new ReentrantReadWriteLock());
  }

  /**
   * Ratis's own clients and tools get nothing either: a change of members needs Dengon's checks.
   */
  private boolean isForThisNode(Object message) {
    RaftRpcRequestProto header =
        switch (message) {
          case AppendEntriesRequestProto append -> append.getServerRequest();
          case RequestVoteRequestProto vote -> vote.getServerRequest();
          case InstallSnapshotRequestProto snapshot -> snapshot.getServerRequest();
          case StartLeaderElectionRequestProto election -> election.getServerRequest();
          case ReadIndexRequestProto read -> read.getServerRequest();
          default -> null;
        };
    return header != null
        ? header.getReplyId().equals(self.toByteString())
        : message instanceof Control.Request;
  }
}
