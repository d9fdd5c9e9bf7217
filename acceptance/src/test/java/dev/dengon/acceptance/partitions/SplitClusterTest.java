package dev.dengon.acceptance.partitions;

import static dev.dengon.Match.any;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Conditions.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.cluster.TestCluster;
import dev.dengon.acceptance.support.Call;
import dev.dengon.command.Partitioning;
import dev.dengon.raft.NodeOptions;
import dev.dengon.server.ServerOptions;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A split space on three nodes. */
class SplitClusterTest {
  @TempDir Path root;
  private int partitions = 3;

  private NodeOptions configure(NodeOptions options) {
    return options
        .withPartitioned(Map.of("jobs", new Partitioning(1, partitions)))
        .withMemoryOnly("scratch"::equals);
  }

  @Test
  void anEmptySpaceIsRefusedByANodeThatAloneSplitsItOtherwise() throws Exception {
    try (TestCluster cluster = new TestCluster(root, this::configure, ServerOptions.DEFAULT)) {
      cluster.node("a").start("a", "b", "c");
      cluster.node("b").start("a", "b", "c");
      partitions = 2;
      TestCluster.Node odd = cluster.node("c").start("a", "b", "c");
      eventually(
          () ->
              assertThatIllegalArgumentException()
                  .isThrownBy(() -> Space.open(odd.url("jobs")).close())
                  .withMessageContainingAll("2 partitions", "on the node c", "3 partitions"));
      Space.open(odd.url("other")).close();
    }
  }

  @Test
  void itRidesOutTheLossOfANodeAndIsRefusedByOneWithAnotherSplit() throws Exception {
    try (TestCluster cluster = new TestCluster(root, this::configure, ServerOptions.DEFAULT)) {
      TestCluster.Node first = cluster.startThree().leaderOf("jobs", cluster.node("a"));
      try (Space space = Space.open(first.url("jobs"))) {
        for (int key = 0; key < 12; key++) {
          space.write(Tuple.of("job", key));
        }
        Call<Tuple> waiting = Call.start(() -> space.take(Template.of("late", any())));
        awaitWaiters(space, 3);
        first.stop();
        space.write(Tuple.of("late", 1));
        assertThat(waiting.result()).isEqualTo(Tuple.of("late", 1));
        assertThat(space.count(Template.all())).isEqualTo(12);
        try (Space scratch = Space.open(cluster.others(first).getFirst().url("scratch"))) {
          scratch.write(Tuple.of(1));
          assertThat(space.admin().spaces())
              .map(Status.Summary::name)
              .containsExactly("jobs", "scratch");
        }
      }
      partitions = 2;
      first.start("a", "b", "c");
      eventually(
          () ->
              assertThatIllegalArgumentException()
                  .isThrownBy(() -> Space.open(first.url("jobs")))
                  .withMessageContainingAll("2 partitions", "3 partitions", "config"));
    }
  }
}
