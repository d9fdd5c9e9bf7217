package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.apache.ratis.proto.RaftProtos.RaftGroupIdProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.grpc.RaftServerProtocolServiceGrpc;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.io.grpc.ManagedChannel;
import org.apache.ratis.thirdparty.io.grpc.netty.NettyChannelBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddresseeCheckTest {
  @Test
  void aNodeAnswersNoVoteThatIsAskedOfOtherStorage(@TempDir Path data) throws IOException {
    RaftNode.open(data).close();
    String id;
    try (DataDirectory directory = DataDirectory.open(data)) {
      id = directory.property("id");
    }
    InetSocketAddress address;
    try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = (InetSocketAddress) probe.getLocalSocketAddress();
    }
    ManagedChannel channel = NettyChannelBuilder.forAddress(address).usePlaintext().build();
    try (var _ =
        RaftNode.open(NodeOptions.of(data).withNode("a").withPeers(Map.of("a", address)))) {
      var node = RaftServerProtocolServiceGrpc.newBlockingStub(channel);

      assertThat(node.requestVote(voteOf(id)).hasServerReply()).isTrue();
      assertThatThrownBy(() -> node.requestVote(voteOf("the storage that was here before")))
          .hasMessageContaining("not for this node");
    } finally {
      channel.shutdownNow();
    }
  }

  private static RequestVoteRequestProto voteOf(String voter) {
    return RequestVoteRequestProto.newBuilder()
        .setPreVote(true)
        .setServerRequest(
            RaftRpcRequestProto.newBuilder()
                .setRequestorId(ByteString.copyFromUtf8("candidate"))
                .setReplyId(ByteString.copyFromUtf8(voter))
                .setRaftGroupId(RaftGroupIdProto.newBuilder().setId(Group.idOf(0).toByteString())))
        .build();
  }
}
