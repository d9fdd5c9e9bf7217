package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.network.RawClient.CLAIM;
import static dev.dengon.acceptance.network.RawClient.COMMIT;
import static dev.dengon.acceptance.network.RawClient.FETCH;
import static dev.dengon.acceptance.network.RawClient.WRITE;
import static dev.dengon.acceptance.network.RawClient.frame;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.msgpack.value.Value;

/** A client written from the protocol's description works beside the Java one. */
class ProtocolTest extends ProxiedServer {
  private static final List<Object> ANY_JOB = List.of("job", List.of(3, "int"));

  @Test
  void writesAndTakes() throws IOException {
    try (RawClient raw = RawClient.greeted(server, NAME)) {
      List<Object> urgent = Arrays.asList(null, 0, 5, false);
      raw.send(
          frame(
              WRITE,
              1,
              0,
              0,
              Arrays.asList(List.of("job", 0), null, List.of("job", 1), urgent),
              0));
      assertThat(raw.receive().subList(0, 3)).hasToString("[1, 1, 1]");
      assertThat(contents()).containsExactly(job(1), job(0));

      raw.send(frame(FETCH, 2, 1, 0, ANY_JOB, true, 5, false, null));

      assertThat(raw.receive()).hasToString("[2, 2, 1, [[\"job\",1],[\"job\",0]]]");
      assertThat(contents()).isEmpty();
    }
  }

  @Test
  void waitsForAClaimAndCommitsIt() throws IOException {
    try (RawClient raw = RawClient.greeted(server, NAME)) {
      raw.send(frame(CLAIM, 1, 0, 0, List.of(ANY_JOB, true), Arrays.asList(60_000, null, 0), null));
      awaitWaiters(direct, 1);
      direct.write(job(7));
      List<Value> claimed = raw.receive();
      assertThat(claimed.getLast()).hasToString("[[\"job\",7]]");
      long transaction = claimed.get(3).asIntegerValue().asLong();

      raw.send(frame(COMMIT, 2, 1, transaction, Arrays.asList(List.of("done", 7), null), false));

      assertThat(raw.receive().subList(0, 2)).hasToString("[5, 2]");
      assertThat(contents()).containsExactly(done(7));
    }
  }

  @Test
  void anotherVersionIsRefusedByName() throws IOException {
    try (RawClient raw = new RawClient(server)) {
      raw.send(RawClient.greeting(99, NAME));

      assertThat(raw.receiveFailure(0)).contains("version", "99");
      assertThat(raw.isSentAway()).isTrue();
    }
  }

  @Test
  void aConnectionThatNeverGreetsIsClosedAfterTenSeconds() throws IOException {
    stopTheServersClock();
    try (RawClient raw = new RawClient(server)) {
      // Connections are accepted in order, so the first one's time has started by now.
      RawClient.greeted(server, NAME).close();

      advance(ofSeconds(11));

      assertThat(raw.receiveFailure(0)).contains("greeting");
      assertThat(raw.isSentAway()).isTrue();
    }
  }
}
