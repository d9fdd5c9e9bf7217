package dev.dengon.raft;

import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.ServerRpcProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;

/** This node's share of one Raft group. Any thread may call it. */
final class Group {
  private static final long ID_PREFIX = 0xDE7607;
  private static final long HAND_OVER_MILLIS = 1000;

  /** A follower that has not answered the leader for this long does not count as reachable. */
  private static final long REACHABLE_MILLIS = 1500;

  final int number;
  final RaftJournal journal;
  final LeaderMemory memory;
  final SpaceMachine machine;
  final RaftServer.Division division;

  private Group(
      int number,
      RaftJournal journal,
      LeaderMemory memory,
      SpaceMachine machine,
      RaftServer.Division division) {
    this.number = number;
    this.journal = journal;
    this.memory = memory;
    this.machine = machine;
    this.division = division;
  }

  static RaftGroupId idOf(int number) {
    return RaftGroupId.valueOf(new UUID(ID_PREFIX, number));
  }

  /** Starts a group from its storage, or as a new one of these members if it has none. */
  static Group start(int number, List<Member> founders, Groups host) throws IOException {
    LeaderMemory memory = new LeaderMemory(limit -> host.rooms.inMemory(number, limit));
    RaftJournal journal =
        new RaftJournal(memory::follow, limit -> host.rooms.onDisk(number, limit));
    SpaceMachine machine =
        new SpaceMachine(journal, host.directory.markOf(idOf(number)), host::failToStore);
    RaftServer server = host.serverFor(idOf(number), machine);
    RaftClientReply reply =
        server.groupManagement(
            GroupManagementRequest.newAdd(
                ClientId.randomId(),
                server.getId(),
                0,
                RaftGroup.valueOf(idOf(number), Member.toPeers(founders)),
                false));
    if (!reply.isSuccess()) {
      throw reply.getException();
    }
    return new Group(number, journal, memory, machine, server.getDivision(idOf(number)));
  }

  Report.Standing standing() {
    DivisionInfo info = division.getInfo();
    RaftConfiguration configuration = division.getRaftConf();
    long applied = info.getLastAppliedIndex();
    return new Report.Standing(
        info.getCurrentTerm(),
        info.isAlive() && info.isLeaderReady(),
        applied,
        sorted(configuration.getAllPeers()),
        configuration.getPreviousPeers().isEmpty() && applied >= configuration.getLogEntryIndex());
  }

  private static List<Member> sorted(Collection<RaftPeer> peers) {
    return peers.stream()
        .map(Member::of)
        .sorted(Comparator.comparing(Member::name).thenComparing(Member::id))
        .toList();
  }

  /** Returns whether this node is a member by its own log, and not just about to become one. */
  boolean isEstablished() {
    RaftConfiguration configuration = division.getRaftConf();
    Collection<RaftPeer> before = configuration.getPreviousPeers();
    return Member.includes(
        sorted(before.isEmpty() ? configuration.getCurrentPeers() : before),
        division.getId().toString());
  }

  /** Returns the members that the leader, which this must be, has heard from lately. */
  List<Member> reachableFollowers() {
    return division.getInfo().getRoleInfoProto().getLeaderInfo().getFollowerInfoList().stream()
        .filter(follower -> follower.getLastRpcElapsedTimeMs() < REACHABLE_MILLIS)
        .map(ServerRpcProto::getId)
        .map(org.apache.ratis.util.ProtoUtils::toRaftPeer)
        .map(Member::of)
        .toList();
  }

  /** Starts to pass the lead to a follower. If that fails, this node keeps it. */
  void handOver(Member successor) {
    try {
      var _ =
          division
              .getRaftServer()
              .transferLeadershipAsync(
                  new TransferLeadershipRequest(
                      ClientId.randomId(),
                      division.getId(),
                      idOf(number),
                      0,
                      successor.peerId(),
                      HAND_OVER_MILLIS));
    } catch (IOException e) {
      // Whoever wanted it asks again.
    }
  }

  /** Changes the members, unless they are no longer {@code from}. */
  CompletableFuture<RaftClientReply> change(List<Member> from, List<Member> to) throws IOException {
    return division
        .getRaftServer()
        .setConfigurationAsync(
            new SetConfigurationRequest(
                ClientId.randomId(),
                division.getId(),
                idOf(number),
                0,
                SetConfigurationRequest.Arguments.newBuilder()
                    .setMode(SetConfigurationRequest.Mode.COMPARE_AND_SET)
                    .setServersInCurrentConf(Member.toPeers(from))
                    .setServersInNewConf(Member.toPeers(to))
                    .build()));
  }
}
