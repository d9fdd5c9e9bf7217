package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Map;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.jspecify.annotations.Nullable;

/** Reaches each peer at the address in this node's own list, or else at the configuration's. */
final class RoutedRpc implements RaftServerRpc {
  private final @Nullable RaftServerRpc network;
  private final Map<String, String> addresses;

  /** {@code network} is null for a single server. */
  RoutedRpc(@Nullable RaftServerRpc network, Map<String, String> addresses) {
    this.network = network;
    this.addresses = addresses;
  }

  RaftServerRpc network() {
    return requireNonNull(network, "a single server has no peers");
  }

  @Override
  public void addRaftPeers(Collection<RaftPeer> peers) {
    if (network != null) {
      // Ratis keeps the first address it hears of, and a single server's early entries have none.
      network.addRaftPeers(
          peers.stream()
              .map(Member::of)
              .filter(member -> !member.name().isEmpty())
              .map(this::routed)
              .toList());
    }
  }

  private RaftPeer routed(Member member) {
    return RaftPeer.newBuilder()
        .setId(member.peerId())
        .setAddress("dns:///" + addresses.getOrDefault(member.name(), member.address()))
        .build();
  }

  @Override
  public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
    try {
      return network().requestVote(request);
    } catch (RuntimeException e) {
      if (Status.fromThrowable(e).getCode() != Status.Code.UNAVAILABLE) {
        throw e;
      }
      // A channel to a peer that was long away backs off for minutes, although the peer is back.
      handleException(RaftPeerId.valueOf(request.getServerRequest().getReplyId()), e, true);
      return network().requestVote(request);
    }
  }

  @Override
  public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request)
      throws IOException {
    return network().appendEntries(request);
  }

  @Override
  public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request)
      throws IOException {
    return network().installSnapshot(request);
  }

  @Override
  public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
      throws IOException {
    return network().startLeaderElection(request);
  }

  @Override
  public org.apache.ratis.server.protocol.RaftServerAsynchronousProtocol async() {
    return network().async();
  }

  @Override
  public void handleException(RaftPeerId peer, Exception failure, boolean reconnect) {
    network().handleException(peer, failure, reconnect);
  }

  @Override
  public RpcType getRpcType() {
    return new Transport();
  }

  @Override
  public InetSocketAddress getInetSocketAddress() {
    return network != null
        ? network.getInetSocketAddress()
        : new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  @Override
  public void start() throws IOException {
    if (network != null) {
      network.start();
    }
  }

  @Override
  public void close() throws IOException {
    if (network != null) {
      network.close();
    }
  }
}
