package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.ClaimOptions;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteIfAbsentTest extends Contract {
  @Test
  void writesOnlyIfNothingMatches() {
    assertThat(space.writeIfAbsent(job(1))).isPresent();
    assertThat(space.writeIfAbsent(Tuple.of("job", 1.0))).isEmpty();
    assertThat(space.writeIfAbsent(JOB, job(2))).isEmpty();
    assertThat(space.writeIfAbsent(job(3)).orElseThrow().cancel()).isTrue();

    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void heldDelayedAndUncommittedTuplesCountAsPresent() {
    space.write(job(0));
    taking(JOB);
    space.write(job(1), PLAIN.withDelay(LONG));
    writing(job(2));

    assertThat(jobs(3)).allSatisfy(job -> assertThat(other.writeIfAbsent(job)).isEmpty());
  }

  @Test
  void consumedExpiredAbortedAndDeadTuplesCountAsAbsent() throws InterruptedException {
    space.writeAll(jobs(2));
    taking(JOB).commit();
    claimJob(ClaimOptions.DEFAULT.withAttempts(1)).abort();
    writing(job(2)).abort();
    space.write(job(3), PLAIN.withTtl(ofSeconds(1)));
    advance(ofSeconds(1));

    assertThat(jobs(4)).allSatisfy(job -> assertThat(other.writeIfAbsent(job)).isPresent());
  }

  @Test
  void insideATransactionItSeesItsOwnWritesAndStaysPrivate() {
    Transaction transaction = space.begin();
    transaction.write(job(1));

    assertThat(transaction.writeIfAbsent(job(1))).isEmpty();
    assertThat(transaction.writeIfAbsent(job(2))).isPresent();
    assertThat(other.writeIfAbsent(job(2))).isEmpty();
    assertThat(contents()).isEmpty();
    transaction.commit();
    assertThat(contents()).containsExactly(job(1), job(2));
  }

  @Test
  void ofManyRacersOneWins() {
    List<Boolean> won =
        Call.inParallel(16, n -> (n < 8 ? space : other).writeIfAbsent(JOB, job(n)).isPresent());

    assertThat(won).containsOnlyOnce(true);
    assertThat(contents()).containsExactly(job(won.indexOf(true)));
  }
}
