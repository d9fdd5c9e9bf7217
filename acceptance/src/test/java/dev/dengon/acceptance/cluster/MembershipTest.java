package dev.dengon.acceptance.cluster;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.cluster.TestCluster.Node;
import dev.dengon.acceptance.support.Call;
import dev.dengon.command.ClusterStatus;
import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.ServerOptions;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MembershipTest {
  private static final Template ANY = Template.of(Match.rest());

  @TempDir Path root;

  private static List<String> names(ClusterStatus status) {
    return status.members().stream().map(ClusterStatus.Node::name).toList();
  }

  private static void awaitNotice(Node node, String part) {
    await(() -> node.notices().stream().anyMatch(notice -> notice.contains(part)));
  }

  @Test
  void aSingleServerGrowsIntoAClusterAndLeavesItWithItsClientsIntact() throws Exception {
    try (TestCluster cluster =
        new TestCluster(root, options -> options.withGroups(2), ServerOptions.DEFAULT)) {
      Node a = cluster.node("a").start();
      try (Space space = Space.open(a.url("shop"))) {
        space.write(Tuple.of("early"));
        assertThatThrownBy(() -> a.admin().add("b", cluster.node("b").raftAddress()))
            .hasMessageContaining("--node and --peers");
        // Enough for a snapshot, and a log that no longer starts at the beginning.
        for (int round = 0; round < 3; round++) {
          space.write(Tuple.of("bulk", new byte[7 << 20]));
          space.clear(Template.of("bulk", Match.any()));
        }
        a.stop();
        a.start("a");
        Claim claim = space.claim(ANY);
        assertThatThrownBy(() -> a.admin().remove("a")).hasMessageContaining("last member");

        Node b = cluster.node("b").start("a", "b", "c");
        Node c = cluster.node("c").start("a", "b", "c");
        awaitNotice(b, "dengon cluster add b=" + b.raftAddress());
        a.admin().add("b", b.raftAddress());
        a.admin().add("b", b.raftAddress());
        assertThat(names(c.admin().add("c", c.raftAddress()))).containsExactly("a", "b", "c");
        assertThat(names(a.admin().remove("a"))).containsExactly("b", "c");
        assertThat(Call.start(() -> awaitClose(a)).failure()).hasMessageContaining("was removed");

        claim.write(Tuple.of("late"));
        claim.commit();
        assertThat(space.readAll(ANY)).containsExactly(Tuple.of("late"));
        assertThat(names(b.admin().remove("a"))).containsExactly("b", "c");
        a.stop();
        assertThatThrownBy(a::start).hasMessageContaining("empty directory");
      }
    }
  }

  private static boolean awaitClose(Node node) throws InterruptedException {
    node.server().awaitClose();
    return true;
  }

  @Test
  void aNodeThatLostItsStorageIsRefusedUntilItRejoinsAsANewMember() throws Exception {
    try (TestCluster cluster =
        new TestCluster(root, options -> options.withGroups(1), ServerOptions.DEFAULT)) {
      Node a = cluster.startThree().node("a");
      Node b = cluster.node("b");
      Node c = cluster.node("c");
      try (Space space = Space.open(a.url("shop"))) {
        space.write(Tuple.of("kept"));
        // Its own list gives it no reason to think that there is a cluster.
        c.moveTo(root.resolve("empty")).start("c");
        awaitNotice(c, "refused as c");
        eventually(
            () -> assertThat(a.admin().status().members().getLast().problem()).contains("storage"));
        try (Space through = Space.open(c.url("shop"))) {
          assertThat(through.count(ANY)).isOne();
        }
        assertThatThrownBy(() -> a.admin().add("c", c.raftAddress()))
            .hasMessageContaining("dengon cluster remove c");
        eventually(() -> assertThat(a.admin().status().groups().getFirst().leader()).isNotNull());

        a.admin().remove("c");
        a.admin().add("c", c.raftAddress());
        b.stop();

        assertThat(space.readAll(ANY)).containsExactly(Tuple.of("kept"));
      }
    }
  }

  @Test
  void strangersAtMembersAddressesMakeNoMajority() throws Exception {
    try (TestCluster cluster =
        new TestCluster(root, options -> options.withGroups(1), ServerOptions.DEFAULT)) {
      Node leader = cluster.startThree().leaderOf("shop", cluster.node("a"));
      Node stranger = cluster.others(leader).getFirst();
      Node last = cluster.others(leader).getLast();
      stranger.moveTo(root.resolve("other")).start().stop();
      stranger.start("a", "b", "c");
      eventually(
          () ->
              assertThatThrownBy(() -> leader.admin().remove(last.name()))
                  .hasMessageContaining("1 of 2 members reachable"));
      leader.admin().remove(stranger.name());
      assertThatThrownBy(() -> leader.admin().add(stranger.name(), stranger.raftAddress()))
          .hasMessageContaining("another cluster");

      last.moveTo(root.resolve("another")).start().stop();
      last.start(last.name());
      try (Space own = Space.open(last.url("shop"))) {
        own.write(Tuple.of("its own"));
        assertThatThrownBy(() -> Space.open(leader.url("shop") + "?reconnect=1s").close())
            .isInstanceOf(UnreachableException.class);
        assertThat(own.readAll(ANY)).containsExactly(Tuple.of("its own"));
      }
    }
  }

  @Test
  void nodesFoundAClusterOnlyWhenAllOfThemAgree() throws Exception {
    try (TestCluster cluster = new TestCluster(root)) {
      Node a = cluster.node("a").start("a", "b", "c");
      Node b = cluster.node("b").start("a", "b", "c");
      awaitNotice(a, "waiting for c");
      Call<Space> patient = Call.start(() -> Space.open(a.url("shop")));
      Node c = cluster.node("c").start("b", "c");
      awaitNotice(b, "c has the peers [b, c]");
      assertThat(a.admin().status().groups()).isEmpty();

      c.stop();
      c.start("a", "b", "c");
      patient.result().close();
      a.stop();
      assertThatThrownBy(a::start).hasMessageContaining("belongs to a node of a cluster");
      assertThatThrownBy(() -> cluster.node("d").moveTo(a.directory()).start("b", "d"))
          .hasMessageContaining("belongs to the node a");
    }
  }

  @Test
  void badPeersAreRefusedBeforeTheDirectoryIsMade() {
    NodeOptions options = NodeOptions.of(root.resolve("data")).withNode("a");
    Map<Map<String, String>, String> refusals =
        Map.of(
            Map.of("a", "0.0.0.0:7501"), "loopback",
            Map.of("a", "127.0.0.1:0"), "fixed port",
            Map.of("b", "127.0.0.1:7501"), "do not include this node",
            Map.of("a", "127.0.0.1:7501", "b", "127.0.0.1:7501"), "two peers",
            Map.of("a", "127.0.0.1:7501", "b c", "127.0.0.1:7502"), "a node's name");
    refusals.forEach(
        (peers, message) -> {
          Map<String, InetSocketAddress> parsed = new HashMap<>();
          peers.forEach((name, address) -> parsed.put(name, Addresses.parse(address)));
          assertThatThrownBy(() -> RaftNode.open(options.withPeers(parsed)))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContaining(message);
        });
    assertThat(options.directory()).doesNotExist();
  }

  @Test
  void aRaftPortThatIsTakenIsNamed() throws Exception {
    try (var taken = new java.net.ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + taken.getLocalPort();
      NodeOptions options =
          NodeOptions.of(root).withNode("a").withPeers(Map.of("a", Addresses.parse(address)));
      assertThatThrownBy(() -> RaftNode.open(options))
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll(address, "in use");
    }
  }
}
