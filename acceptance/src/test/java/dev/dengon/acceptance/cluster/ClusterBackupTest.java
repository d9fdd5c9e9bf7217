package dev.dengon.acceptance.cluster;

import static dev.dengon.Match.any;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.cluster.TestCluster.Node;
import dev.dengon.raft.Backups;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterBackupTest {
  private static final List<String> SPACES = List.of("s0", "s1", "s2", "s3", "s4", "s5");

  @TempDir Path root;

  @Test
  void aNodeThatWasBehindGivesEveryGroupAndTheRestoredServerGrowsAgain() throws Exception {
    Path backup = root.resolve("backup");
    try (TestCluster cluster = new TestCluster(root).startThree()) {
      Node behind = cluster.node("c");
      behind.stop();
      for (String name : SPACES) {
        try (Space space = Space.open(cluster.node("a").url(name))) {
          space.write(Tuple.of(name));
        }
      }
      Backups.save(behind.start("a", "b", "c").admin()::backUp, backup);
    }
    try (TestCluster cluster = new TestCluster(root)) {
      Backups.restore(backup, cluster.node("x").directory());
      cluster.node("x").start().stop();
      Node x = cluster.node("x").start("x");
      Node y = cluster.node("y").start("x", "y");
      x.admin().add("y", y.raftAddress());
      x.admin().remove("x");
      for (String name : SPACES) {
        try (Space space = Space.open(y.url(name))) {
          assertThat(space.readAll(Template.of(any()))).containsExactly(Tuple.of(name));
        }
      }
    }
  }
}
