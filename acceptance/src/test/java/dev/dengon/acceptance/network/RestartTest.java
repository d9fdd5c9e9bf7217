package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RestartTest extends ProxiedServer {
  private void restart() throws IOException {
    ServerOptions sameAddress = ServerOptions.anyPort().withListen(server.address());
    server.close();
    server = Server.start(sameAddress);
    direct = open(server.url(NAME));
  }

  @Test
  void aClientWorksAgainAndItsBlockedReadGoesOn() throws IOException {
    Space client = open(server.url(NAME));
    client.write(job(0));
    Call<Tuple> read = Call.blockedIn(direct, () -> client.read(DONE));

    restart();

    awaitWaiters(direct, 1);
    client.write(done(1));
    assertThat(read.result()).isEqualTo(done(1));
    assertThat(contents()).containsExactly(done(1));
  }

  @Test
  void handlesFromBeforeTheRestartTouchNothingAfterIt() throws Exception {
    Space client = open(server.url(NAME));
    Lease oldLease = client.write(job(0));
    Claim oldClaim = client.claim(JOB);

    restart();
    await(() -> !Call.start(() -> client.count(JOB)).failed());
    direct.writeAll(jobs(2));
    Claim newClaim = client.claim(JOB);

    assertThatThrownBy(oldClaim::commit).isInstanceOf(TransactionLostException.class);
    assertThat(newClaim.fence()).isGreaterThan(oldClaim.fence());
    newClaim.release();
    assertThat(oldLease.cancel()).isFalse();
    assertThat(contents()).isEqualTo(jobs(2));
  }

  @Test
  void workersCarryOn() throws Exception {
    try (Workers _ =
        Workers.start(
            open(server.url(NAME)),
            JOB,
            WorkerOptions.DEFAULT.withConcurrency(2),
            claim -> claim.write(done(claim.attempt())))) {
      awaitWaiters(direct, 2);

      restart();
      direct.write(job(0));

      assertThat(direct.take(DONE, PATIENCE)).contains(done(1));
    }
  }
}
