package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.acceptance.support.Jobs;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundTripsTest extends ProxiedServer {
  /** Too long for a renewal to fall within a test. */
  private static final ClaimOptions TERMS = ClaimOptions.DEFAULT.withLease(ofMinutes(10));

  @Test
  void claimWriteAndCommitCostTwo() throws InterruptedException {
    Space client = proxied(QUIET);
    direct.write(job(1));
    int before = proxy.roundTrips();

    try (Claim claim = client.claim(List.of(Input.take(JOB)), TERMS)) {
      claim.write(done(claim.fence()));
      claim.writeAll(List.of(done(1), done(2)));
      claim.commit();
    }

    assertThat(proxy.roundTrips() - before).isEqualTo(2);
    assertThat(direct.count(DONE)).isEqualTo(3);
  }

  @Test
  void aWorkerLoopCostsOneAJob() {
    Space client = proxied(QUIET);
    direct.writeAll(jobs(100));
    int before = proxy.roundTrips();

    try (Workers _ =
        Workers.start(
            client,
            JOB,
            WorkerOptions.DEFAULT.withClaim(TERMS),
            claim -> claim.write(done(claim.tuple().getLong(1))))) {
      awaitWaiters(direct, 1);

      assertThat(proxy.roundTrips() - before)
          .as("the first claim, a commit a job, and the claim that now waits")
          .isEqualTo(1 + 100 + 1);
    }
    Jobs.assertEachOnce(contents(), 100);
  }

  @Test
  void anExchangeOrABatchCostsOne() throws InterruptedException {
    Space client = proxied(QUIET);
    int before = proxy.roundTrips();

    client.writeAll(jobs(100));
    client.exchange(List.of(Input.take(JOB)), List.of(Output.of("done", 0)));
    assertThat(client.takeAll(JOB)).hasSize(99);

    assertThat(proxy.roundTrips() - before).isEqualTo(3);
  }
}
