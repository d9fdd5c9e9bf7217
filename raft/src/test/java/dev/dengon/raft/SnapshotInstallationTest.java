package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.command.Fact;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.server.RaftServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A follower that returns after the log it needs has been purged. */
@Isolated
class SnapshotInstallationTest {
  private static final int TUPLE_BYTES = 150_000;

  private record Running(RaftNode node, EmbeddedEdge edge) {
    SpaceMachine machine() {
      return node.machines().getFirst();
    }

    RaftServer.Division division() throws IOException {
      return machine().getServer().join().getDivision(machine().getGroupId());
    }
  }

  private final Map<String, InetSocketAddress> peers = new HashMap<>();
  private final Map<String, Running> running = new HashMap<>();

  @TempDir Path directory;

  @BeforeEach
  void startThree() throws IOException {
    System.setProperty(SnapshotPace.MIN_LOG_PROPERTY, "400000");
    for (String name : List.of("a", "b", "c")) {
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        peers.put(name, InetSocketAddress.createUnresolved("127.0.0.1", free.getLocalPort()));
      }
    }
    start("a", "b", "c");
  }

  @AfterEach
  void stopAll() {
    System.clearProperty(SnapshotPace.MIN_LOG_PROPERTY);
    List.copyOf(running.keySet()).forEach(this::stop);
  }

  @Test
  void itLoadsTheLeadersSnapshotFollowsTheLogAndRestarts() throws Exception {
    write(0, 1);
    awaitTuplesOnC(1);
    long reached = running.get("c").division().getRaftLog().getNextIndex();
    stop("c");

    write(1, 12);
    for (Running node : running.values()) {
      eventually(
          () ->
              node.machine().snapshotNow().join() != null
                  && node.division().getRaftLog().getStartIndex() > reached + 1);
    }
    start("c");
    awaitTuplesOnC(12);
    write(12, 13);
    awaitTuplesOnC(13);

    stop("c");
    start("c");
    awaitTuplesOnC(13);
    assertThat(running.get("c").node.failure()).isNotDone();
  }

  /** Writes the numbered tuples on whichever node leads. A second try replaces the first's. */
  private void write(int from, int to) {
    eventually(
        () -> {
          for (Running node : running.values()) {
            if (node.division().getInfo().isLeaderReady()) {
              CompletableFuture.runAsync(() -> write(node, from, to), Thread::startVirtualThread)
                  .get(10, TimeUnit.SECONDS);
              return true;
            }
          }
          return false;
        });
  }

  private static void write(Running node, int from, int to) {
    try (Space space = new BackedSpace(EmbeddedBackend.connect(node.edge, "s", () -> {}))) {
      for (int i = from; i < to; i++) {
        space.replace(Template.of(i, Match.any()), Tuple.of(i, new byte[TUPLE_BYTES]));
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void awaitTuplesOnC(int count) {
    eventually(
        () ->
            running.get("c").machine().capture().facts().stream()
                    .mapToInt(fact -> fact instanceof Fact.Tuples run ? run.ids().length : 0)
                    .sum()
                == count);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().pollInSameThread().atMost(Duration.ofSeconds(40)).ignoreExceptions().until(condition);
  }

  private void start(String... names) throws IOException {
    Map<String, RaftNode> nodes = new HashMap<>();
    for (String name : names) {
      nodes.put(
          name,
          RaftNode.open(
              NodeOptions.of(directory.resolve(name))
                  .withNode(name)
                  .withPeers(peers)
                  .withGroups(1)));
    }
    nodes.forEach(
        (name, node) -> {
          // A new node has no journal until it has met the others.
          eventually(() -> !node.journals().isEmpty());
          running.put(
              name, new Running(node, new EmbeddedEdge(node, Limits.DEFAULT, Clock.system())));
        });
  }

  private void stop(String name) {
    Running node = running.remove(name);
    node.edge.close();
    node.node.close();
  }
}
