package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static java.util.Collections.nCopies;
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
import dev.dengon.SpaceClosedException;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.network.Proxy.Mode;
import dev.dengon.acceptance.support.Call;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** What callers are told when their client no longer hears its server. */
class LostServerTest extends ProxiedServer {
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
    Space client = proxied("lease=1s");
    direct.write(job(1));

    proxy.silenceConnections();

    assertThat(Call.start(() -> client.read(JOB)).result()).isEqualTo(job(1));
    assertThat(proxy.connections()).isGreaterThan(1);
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

  @Test
  void aLargeWriteToASilentServerEnds() {
    Space client = proxied("lease=1s&reconnect=100ms");
    Tuple large = Tuple.of("large", new byte[15 << 20]);

    // A busy lone caller on a platform thread, for whom no other thread watches the connection.
    Call<Lease> write =
        Call.startOnEitherThread(
            0,
            () -> {
              jobs(20).forEach(client::write);
              proxy.set(Mode.SILENT);
              return client.write(large);
            });

    assertThat(write.failure()).isInstanceOf(OutcomeUnknownException.class);
  }

  @Test
  void anInterruptedTakeGetsItsTupleThoughItsWithdrawalWasNeverSent() {
    Space client = proxied(QUIET);
    Call<Tuple> take = Call.blockedIn(direct, () -> client.take(JOB));
    proxy.silenceConnections();
    direct.write(job(1));
    // These fill the socket, so that the withdrawal has to queue behind them.
    Tuple filler = Tuple.of("filler", new byte[32 << 10]);
    var fillers = nCopies(2_000, filler).stream().map(client.async()::write).toList();

    take.interruptAndSettle();
    proxy.dropConnections();

    assertThat(take.result()).isEqualTo(job(1));
    assertThat(take.endedInterrupted()).isTrue();
    fillers.forEach(Call::resultOf);
  }

  @Test
  void aClaimGivenUpDuringAnOutageCostsTheJobNoAttempt() throws Exception {
    stopTheServersClock();
    Space client = proxied(QUIET);
    Call<Claim> claim = Call.blockedIn(direct, () -> client.claim(JOB));
    proxy.set(Mode.ONE_WAY);
    direct.write(job(1));
    proxy.goDown();
    await(() -> proxy.connections() > 1);

    claim.interruptAndSettle();
    proxy.set(Mode.PASS);
    if (!claim.failed()) {
      claim.result().release();
    }
    client.count(JOB);
    client.count(JOB);
    advance(ofSeconds(11));

    assertThat(direct.claim(JOB).attempt()).isOne();
  }

  @Test
  void aClaimIsRenewedAcrossBrokenConnections() throws InterruptedException {
    Space client = proxied(QUIET);
    direct.write(job(1));
    Claim claim =
        client.claim(List.of(Input.take(JOB)), ClaimOptions.DEFAULT.withLease(ofSeconds(1)));

    // Each cut swallows a renewal, so that every one of them has to be sent twice.
    for (int renewal = 0; renewal < 5; renewal++) {
      proxy.plan(new Proxy.Cut(Proxy.Direction.TO_SERVER, 0));
      await(proxy::madeEveryCut);
      Instant expiry = direct.admin().status().holders().getFirst().expires();
      await(() -> direct.admin().status().holders().getFirst().expires().isAfter(expiry));
    }

    claim.commit();
    assertThat(contents()).isEmpty();
  }

  @Test
  void closingWhileTheServerIsAwayEndsEveryCallAndSaysWhichAreInDoubt() {
    Space client = proxied(QUIET + "&reconnect=1h");
    Call<Tuple> take = Call.blockedIn(direct, () -> client.take(JOB));
    Call<Tuple> read = Call.blockedIn(direct, () -> client.read(JOB));
    proxy.goDown();
    await(() -> proxy.connections() > 1);
    CompletableFuture<Lease> unsent = client.async().write(job(1));

    client.close();

    assertThat(take.failure()).isInstanceOf(OutcomeUnknownException.class);
    assertThat(read.failure()).isInstanceOf(SpaceClosedException.class);
    assertThat(Call.failureOf(unsent)).isInstanceOf(SpaceClosedException.class);
  }

  @Test
  void theLongestReconnectTimeDoesNotOverflow() {
    Space client = proxied(QUIET + "&reconnect=200000d");
    proxy.goDown();
    Call<Long> count = Call.start(() -> client.count(JOB));
    await(() -> proxy.connections() > 4);

    proxy.set(Mode.PASS);

    assertThat(count.result()).isZero();
  }
}
