package dev.dengon.acceptance.cluster;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.cluster.TestCluster.Node;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Placement;
import dev.dengon.raft.NodeOptions;
import dev.dengon.server.ServerOptions;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsTest {
  private static final Template ANY = Template.of(Match.rest());

  @TempDir Path root;

  private static String spaceIn(int group, int groups, String prefix) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> prefix + number)
        .filter(name -> Placement.groupOf(name, groups) == group)
        .findFirst()
        .orElseThrow();
  }

  private static void awaitSpread(Node witness) {
    eventually(
        () ->
            assertThat(witness.admin().status().groups())
                .extracting(ClusterStatus.Group::leader)
                .containsExactly("a", "b", "c"));
  }

  @Test
  void leadersSpreadAgainAfterANodeReturnsAndOnlyMemoryIsEmptied() throws Exception {
    UnaryOperator<NodeOptions> options =
        node -> node.withMemoryOnly(name -> name.startsWith("tmp"));
    try (TestCluster cluster = new TestCluster(root, options, ServerOptions.DEFAULT).startThree()) {
      Node a = cluster.node("a");
      awaitSpread(a);
      try (Space kept = Space.open(a.url(spaceIn(2, 3, "kept")));
          Space fleeting = Space.open(a.url(spaceIn(2, 3, "tmp")))) {
        kept.write(Tuple.of(1));
        fleeting.write(Tuple.of(1));

        cluster.node("c").stop();
        kept.write(Tuple.of(2));
        assertThat(fleeting.count(ANY)).isZero();
        await(() -> a.notices().contains("c is unreachable: it does not answer"));
        cluster.node("c").start("a", "b", "c");
        awaitSpread(a);

        assertThat(kept.readAll(ANY)).containsExactly(Tuple.of(1), Tuple.of(2));
        assertThat(fleeting.count(ANY)).isZero();
        assertThat(a.notices()).contains("c is back");
      }
    }
  }

  @Test
  void allGroupsShareOneMemoryBudget() throws Exception {
    ServerOptions small = ServerOptions.DEFAULT.withLimits(Limits.DEFAULT.with("memory", "1m"));
    UnaryOperator<NodeOptions> options = node -> node.withGroups(2).withMemoryOnly("tmp"::equals);
    Tuple large = Tuple.of((Object) new byte[600_000]);
    try (TestCluster cluster = new TestCluster(root, options, small)) {
      Node node = cluster.node("a").start();
      try (Space first = Space.open(node.url(spaceIn(0, 2, "s")));
          Space second = Space.open(node.url(spaceIn(1, 2, "s")));
          Space fleeting = Space.open(node.url("tmp"))) {
        first.write(large);
        first.count(ANY);

        assertThatThrownBy(() -> second.write(large)).isInstanceOf(SpaceFullException.class);
        assertThatThrownBy(() -> fleeting.write(large)).hasMessageContaining("other groups");
        first.take(ANY);
        first.count(ANY);
        second.write(large);
      }
    }
  }
}
