package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import dev.dengon.acceptance.network.Proxy.Mode;
import dev.dengon.acceptance.support.Call;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a server does about a client that it no longer hears. */
class LostClientsTest extends ProxiedServer {
  private static final WriteOptions EPHEMERAL = WriteOptions.DEFAULT.asEphemeral();
  private static final Tuple PRESENCE = Tuple.of("present");

  @Test
  void aWaiterThatHangsUpIsDroppedAtOnceAndWaitsAgainWhenItIsBack() throws IOException {
    stopTheServersClock();
    Space client = proxied(QUIET);
    client.write(PRESENCE, EPHEMERAL);
    Call<Tuple> take = Call.blockedIn(direct, () -> client.take(JOB));

    proxy.goDown();

    awaitWaiters(direct, 0);
    direct.write(job(1));
    assertThat(contents()).containsExactly(PRESENCE, job(1));
    proxy.set(Mode.PASS);
    assertThat(take.result()).isEqualTo(job(1));
  }

  @Test
  void aSilentClientLosesItsWaitersAndEphemeralTuplesWhenItsLeaseEnds() throws IOException {
    stopTheServersClock();
    Space client = proxied("lease=10s");
    client.write(PRESENCE, EPHEMERAL);
    Call.blockedIn(direct, () -> client.take(JOB));

    proxy.set(Mode.SILENT);
    advance(ofSeconds(9));
    assertThat(contents()).containsExactly(PRESENCE);
    advance(ofSeconds(2));

    awaitWaiters(direct, 0);
    direct.write(job(1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void heartbeatsKeepAnIdleClientPastItsLease() throws InterruptedException {
    Space client = proxied("lease=1s");
    client.write(PRESENCE, EPHEMERAL);

    assertThat(client.take(JOB, ofMillis(2_500))).isEmpty();

    assertThat(contents()).containsExactly(PRESENCE);
  }

  @Test
  void aRetryAfterTheLeaseEndedHasAnUnknownOutcomeAndNeverRunsAgain() throws IOException {
    stopTheServersClock();
    Space client = proxied("lease=10s");
    client.write(PRESENCE, EPHEMERAL);
    proxy.set(Mode.ONE_WAY);
    Call<Lease> write = Call.start(() -> client.write(job(1)));
    await(() -> direct.count(JOB) == 1);
    proxy.goDown();
    advance(ofSeconds(11));
    await(() -> direct.tryRead(Template.exactly(PRESENCE)).isEmpty());

    proxy.set(Mode.PASS);

    assertThat(write.failure())
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContaining("unknown");
    client.write(job(2));
    assertThat(contents()).containsExactly(job(1), job(2));
  }

  @Test
  void aServerThatStoodStillGivesClaimsAndClientsAFreshLease() throws Exception {
    stopTheServersClock();
    Space client = proxied("lease=10s");
    client.write(PRESENCE, EPHEMERAL);
    client.write(job(1));
    client.write(job(2), WriteOptions.DEFAULT.withTtl(ofSeconds(30)));
    Claim claim = client.claim(List.of(Input.take(JOB)), ClaimOptions.DEFAULT.withoutAutoRenew());

    clock.jump(ofMinutes(1));

    assertThat(contents()).as("an outage counts toward times to live").containsExactly(PRESENCE);
    claim.commit();
  }
}
