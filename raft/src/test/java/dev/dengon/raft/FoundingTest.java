package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The nodes here are never opened, so they bind and call nothing. */
class FoundingTest {
  private static final Map<String, InetSocketAddress> PEERS =
      Map.of(
          "a", InetSocketAddress.createUnresolved("127.0.0.1", 1),
          "b", InetSocketAddress.createUnresolved("127.0.0.1", 2));

  @TempDir Path root;

  private static Groups unopened(String name, Path path, DataDirectory directory)
      throws IOException {
    NodeOptions options = NodeOptions.of(path).withNode(name).withPeers(PEERS);
    return new Groups(new Identity(options, directory), directory, options.clientAddress());
  }

  @Test
  void aNodeWithDataIsNoFounderEvenBeforeItsGroupsHaveStarted() throws IOException {
    Directories.open(root.resolve("a"), new StillClock()).close();
    try (DataDirectory full = DataDirectory.open(root.resolve("a"));
        DataDirectory empty = DataDirectory.open(root.resolve("b"))) {
      Groups newcomer = unopened("b", root.resolve("b"), empty);
      try (Neighbours neighbours = new Neighbours(newcomer)) {
        neighbours.heard(unopened("a", root.resolve("a"), full).report());

        Founding.Verdict verdict = new Founding(newcomer.identity, neighbours).decide();
        assertThat(verdict.charter()).isNull();
        assertThat(verdict.obstacle()).contains("the cluster's members");
      }
    }
  }
}
