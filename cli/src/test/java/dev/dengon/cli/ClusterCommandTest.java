package dev.dengon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterCommandTest extends ShellTestBase {
  @Test
  void aSingleServerIsShownAsOneMemberAndSaysHowToGrow(@TempDir Path data) throws IOException {
    RaftNode node = RaftNode.open(NodeOptions.of(data).withGroups(2));
    try (Server durable = Server.start(ServerOptions.anyPort(), node)) {
      node.ready().join();
      String url = "--url=" + durable.url("default");

      assertThat(run("cluster", url).lines())
          .map(line -> line.replaceAll(" +", " "))
          .containsExactly(
              "NODE RAFT CLIENTS LEADER OF LAG STATE",
              "- - " + Addresses.format(durable.address()) + " 0,1 0 up");
      assertThat(run("cluster", "show", "--json", url).out()).contains("\"reachable\":true");
      run("cluster", "add", "b=127.0.0.1:7502", url).failedWith(3, "--node and --peers");
    }
  }

  @Test
  void badWordsAndServersWithoutAClusterAreRefused() {
    run("cluster", "add", "b").failedWith(2, "NAME=HOST:PORT");
    run("cluster", "--url", "mem:").failedWith(2, "dengon://");
    run("cluster").failedWith(3, "in memory");
  }
}
