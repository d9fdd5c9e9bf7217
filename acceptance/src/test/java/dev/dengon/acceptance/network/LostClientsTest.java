package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.WriteOptions;
import dev.dengon.acceptance.network.Proxy.Mode;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.HandClock;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** What a server does about a client that it no longer hears, and what that client is told. */
class LostClientsTest extends ProxiedServer {
  private static final WriteOptions EPHEMERAL = WriteOptions.DEFAULT.asEphemeral();
  private static final Tuple PRESENCE = Tuple.of("present");

  private final HandClock clock = new HandClock();

  private void stopTheServersClock() throws IOException {
    startOver(ServerOptions.anyPort().withClock(clock));
  }

  private void advance(Duration amount) {
    clock.advance(amount, () -> direct.count(JOB));
  }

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
    proxy.goDown();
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
  void aCallThatWasSentIsNotSentAgainOnceItsCallerWasToldOfAnUnknownOutcome() {
    Space client = proxied(QUIET + "&reconnect=200ms");
    proxy.set(Mode.ONE_WAY);
    Call<Lease> write = Call.start(() -> client.write(job(1)));
    await(() -> direct.count(JOB) == 1);

    proxy.goDown();

    assertThat(write.failure()).isInstanceOf(OutcomeUnknownException.class);
    assertThatThrownBy(() -> client.write(job(2))).isInstanceOf(UnreachableException.class);
    proxy.set(Mode.PASS);
    await(() -> !Call.start(() -> client.count(JOB)).failed());
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aClaimWhoseCommitHadAnUnknownOutcomeIsNotHeldForEver() throws InterruptedException {
    Space client = proxied(QUIET + "&reconnect=200ms");
    direct.write(job(1));
    Claim claim =
        client.claim(List.of(Input.take(JOB)), ClaimOptions.DEFAULT.withLease(ofSeconds(1)));
    proxy.goDown();

    assertThatThrownBy(claim::commit).isInstanceOf(DengonException.class);
    proxy.set(Mode.PASS);
    await(() -> !Call.start(() -> client.count(JOB)).failed());

    assertThat(direct.take(JOB, PATIENCE)).contains(job(1));
  }

  @Test
  void aClientNoticesASilentConnectionAndMakesANewOne() {
    Space client = proxied("lease=2s");
    proxy.set(Mode.SILENT);

    await(() -> proxy.connections() > 1);
    proxy.set(Mode.PASS);

    await(() -> !Call.start(() -> client.count(JOB)).failed());
  }

  @Test
  void aHolderThatCannotRenewIsToldWithoutHearingFromTheServer() throws InterruptedException {
    Space client = proxied(QUIET);
    direct.write(job(1));
    Claim claim =
        client.claim(List.of(Input.take(JOB)), ClaimOptions.DEFAULT.withLease(ofSeconds(1)));
    CompletableFuture<Boolean> lost = new CompletableFuture<>();
    claim.onLost(() -> lost.complete(true));

    proxy.set(Mode.SILENT);

    assertThat(Call.resultOf(lost)).isTrue();
    assertThat(direct.take(JOB, PATIENCE)).contains(job(1));
    proxy.goDown();
  }

  @Test
  void aCallThatWasNeverSentCanBeInterruptedWhileTheServerIsAway() {
    Space client = proxied(QUIET + "&reconnect=1h");
    direct.write(job(1));
    proxy.goDown();
    await(() -> proxy.connections() > 2);
    Call<Tuple> take = Call.start(() -> client.take(JOB));

    take.interrupt();

    assertThat(take.failure()).isInstanceOf(InterruptedException.class);
    proxy.set(Mode.PASS);
    assertThat(client.readAll(JOB)).containsExactly(job(1));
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

  @Test
  void aTimeoutDoesNotStartAfreshWithEachConnection() {
    Space client = proxied(QUIET);
    Call<Optional<Tuple>> take = Call.start(() -> client.take(JOB, ofSeconds(1)));

    await(
        () -> {
          if (direct.admin().status().summary().waiters() > 0) {
            proxy.dropConnections();
          }
          return take.isDone();
        });

    assertThat(take.result()).isEmpty();
  }

  @Test
  void aFutureThatTimesOutOnASilentServerHoldsUpNoOtherTimeoutInTheJvm() {
    Space client = proxied(QUIET);
    CompletableFuture<Tuple> take = client.async().take(JOB);
    awaitWaiters(direct, 1);
    proxy.set(Mode.SILENT);

    var _ = take.orTimeout(1, MILLISECONDS);
    CompletableFuture<Boolean> unrelated = new CompletableFuture<>();

    try {
      assertThat(Call.resultOf(unrelated.completeOnTimeout(true, 100, MILLISECONDS))).isTrue();
    } finally {
      proxy.set(Mode.PASS);
      proxy.dropConnections();
    }
    assertThat(Call.failureOf(take)).isInstanceOf(TimeoutException.class);
  }
}
