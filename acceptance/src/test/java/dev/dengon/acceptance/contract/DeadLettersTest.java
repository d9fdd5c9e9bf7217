package dev.dengon.acceptance.contract;

import static dev.dengon.Match.atLeast;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DeadLetter;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeadLettersTest extends Contract {
  private static final ClaimOptions ONCE = LAPSING.withAttempts(1);

  @Test
  void everyEndButCommitAndReleaseCountsAnAttempt() throws InterruptedException {
    space.write(job(1));

    claimJob(LAPSING).release();
    taking(JOB).abort();
    Claim first = claimJob(LAPSING);
    assertThat(first.attempt()).isOne();
    first.abort();
    claimJob(LAPSING).close();
    claimJob(LAPSING).fail("no luck", Duration.ZERO);
    claimJob(LAPSING);
    advance(ofSeconds(1));
    try (Space leaver = host.open(NAME)) {
      leaver.claim(JOB);
    }

    assertThat(claimJob(LAPSING).attempt()).isEqualTo(6);
  }

  @Test
  void withoutALimitATupleNeverDies() throws InterruptedException {
    space.write(job(1));

    for (int attempt = 1; attempt <= 300; attempt++) {
      try (Claim claim = claimJob(ClaimOptions.DEFAULT)) {
        assertThat(claim.attempt()).isEqualTo(attempt);
      }
    }
  }

  @Test
  void atTheLimitItBecomesADeadLetterWithItsLastError() throws InterruptedException {
    Lease lease = space.write(job(1));
    claimJob(LAPSING.withAttempts(2)).fail("first", Duration.ZERO);
    advance(ofSeconds(1));

    claimJob(LAPSING.withAttempts(2)).fail("二度目", LONG);

    assertThat(other.admin().deadLetters(JOB))
        .containsExactly(new DeadLetter(lease.id(), job(1), 2, "二度目", clock.start.plusSeconds(1)));
    assertThat(contents()).isEmpty();
    assertThat(summary().dead()).isOne();
    assertThat(lease.reschedule(Duration.ZERO)).isFalse();
    assertThat(other.clear(Template.all())).isZero();
  }

  @Test
  void aCrashIsAnAttemptWhoseErrorNamesTheLease() throws InterruptedException {
    space.write(job(1));
    claimJob(ONCE);

    advance(ofSeconds(1));

    assertThat(other.admin().deadLetters(JOB))
        .map(DeadLetter::error)
        .singleElement()
        .asString()
        .contains("lease");
  }

  @Test
  void anErrorOfAnyLengthOrScriptEndsTheClaim() throws InterruptedException {
    for (String error : List.of("", "half a pair \uD83D", "x" + "😀".repeat(100_000))) {
      space.write(job(1));
      claimJob(ONCE).fail(error, Duration.ZERO);
    }

    assertThat(other.admin().deadLetters(JOB)).hasSize(3);
  }

  @Test
  void onlyTheFirstInputIsChargedOrKeptBack() throws InterruptedException {
    Template token = Template.of("token");
    List<Input> inputs = List.of(Input.take(JOB), Input.take(token));
    space.writeAll(List.of(job(1), Tuple.of("token")));

    space.claim(inputs, LAPSING.withAttempts(2)).fail("no luck", ofSeconds(1));
    advance(ofMillis(999));
    assertThat(contents()).containsExactly(Tuple.of("token"));
    advance(ofMillis(1));
    assertThat(contents()).containsExactly(job(1), Tuple.of("token"));
    space.claim(inputs, LAPSING.withAttempts(2)).abort();

    assertThat(other.admin().deadLetters(Template.all()))
        .map(DeadLetter::tuple)
        .containsExactly(job(1));
    assertThat(space.claim(token).attempt()).isOne();
  }

  @Test
  void aRetriedDeadLetterStartsAfreshAndWakesAWorker() throws InterruptedException {
    space.writeAll(jobs(2));
    claimJob(ONCE).abort();
    claimJob(ONCE).abort();
    Call<Claim> worker = blocked(() -> space.claim(JOB));

    assertThat(other.admin().retryDeadLetters(Template.exactly(job(1)))).isOne();

    assertThat(worker.result().tuple()).isEqualTo(job(1));
    assertThat(worker.result().attempt()).isOne();
    assertThat(other.admin().deadLetters(JOB)).map(DeadLetter::tuple).containsExactly(job(0));
  }

  @Test
  void purgingRemovesOnlyMatchingDeadLettersAndFreesTheirMemory() throws InterruptedException {
    space.writeAll(jobs(4));
    for (int i = 0; i < 3; i++) {
      claimJob(ONCE).fail("no luck", Duration.ZERO);
    }

    assertThat(other.admin().deadLetters(JOB)).map(DeadLetter::tuple).isEqualTo(jobs(3));
    assertThat(other.admin().purgeDeadLetters(Template.of("job", atLeast(1)))).isEqualTo(2);
    assertThat(other.admin().purgeDeadLetters(Template.all())).isOne();

    assertThat(other.takeAll(JOB)).containsExactly(job(3));
    assertThat(summary().bytes()).isZero();
  }
}
