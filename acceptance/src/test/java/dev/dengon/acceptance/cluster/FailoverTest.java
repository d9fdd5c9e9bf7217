package dev.dengon.acceptance.cluster;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Conditions.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.cluster.TestCluster.Node;
import dev.dengon.acceptance.support.Call;
import dev.dengon.command.ClusterStatus;
import dev.dengon.server.ServerOptions;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailoverTest {
  private TestCluster cluster;

  @BeforeEach
  void start(@TempDir Path root) throws Exception {
    cluster = new TestCluster(root, options -> options.withGroups(1), ServerOptions.DEFAULT);
    cluster.startThree();
  }

  @AfterEach
  void stop() throws Exception {
    cluster.close();
  }

  @Test
  void callsAndClaimsOutliveALeaderThatStops() throws Exception {
    rideOut(Node::stop);
  }

  @Test
  void callsAndClaimsOutliveALeaderThatFallsSilent() throws Exception {
    rideOut(Node::silence);
  }

  /** The lease is so long that the test ends first if the client waits for it. */
  private void rideOut(Consumer<Node> fault) throws Exception {
    Node leader = cluster.leaderOf("jobs", cluster.node("a"));
    Node follower = cluster.others(leader).getFirst();
    try (Space space = Space.open(leader.url("jobs") + "?lease=1h")) {
      space.write(Tuple.of("job", 1));
      Claim claim = space.claim(Template.of("job", Long.class));
      Call<Tuple> blocked = Call.start(() -> space.take(Template.of("result", Long.class)));
      awaitWaiters(space, 1);

      fault.accept(leader);
      Call<Space> latecomer = Call.start(() -> Space.open(follower.url("jobs")));
      claim.write(Tuple.of("result", 2));
      Call.start(Executors.callable(claim::commit)).result();

      assertThat(blocked.result()).isEqualTo(Tuple.of("result", 2));
      try (Space other = latecomer.result()) {
        assertThat(other.count(Template.of(String.class, Long.class))).isZero();
      }
    }
  }

  @Test
  void everyWriteTakesEffectOnceWhileLeadersAreCutOff() throws Exception {
    Node leader = cluster.leaderOf("jobs", cluster.node("a"));
    Node follower = cluster.others(leader).getFirst();
    AtomicBoolean done = new AtomicBoolean();
    AtomicLong written = new AtomicLong();
    try (Space space = Space.open(follower.url("jobs"))) {
      Call<?> writers =
          Call.start(
              () ->
                  Call.inParallel(
                      4,
                      _ -> {
                        while (!done.get()) {
                          space.write(Tuple.of("n", written.incrementAndGet()));
                        }
                        return true;
                      }));
      await(() -> written.get() > 20);
      leader.isolate();
      long before = written.get();
      await(() -> written.get() > before + 20);
      cluster.heal();
      done.set(true);
      writers.result();

      assertThat(space.readAll(Template.of("n", Long.class)))
          .hasSize((int) written.get())
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aMinorityAnswersNothingButSaysWhoIsMissing() throws Exception {
    Node leader = cluster.leaderOf("jobs", cluster.node("a"));
    try (Space space = Space.open(leader.url("jobs") + "?reconnect=500ms")) {
      cluster.others(leader).forEach(Node::stop);

      assertThatThrownBy(() -> space.tryRead(Template.of("x")))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContaining("majority");
    }
    eventually(
        () -> {
          ClusterStatus status = leader.admin().status();
          assertThat(status.groups().getFirst().leader()).isNull();
          assertThat(status.members())
              .hasSize(3)
              .filteredOn(ClusterStatus.Node::reachable)
              .extracting(ClusterStatus.Node::name)
              .containsExactly(leader.name());
        });
  }
}
