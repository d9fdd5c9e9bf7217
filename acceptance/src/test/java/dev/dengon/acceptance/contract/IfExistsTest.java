package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Transaction;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class IfExistsTest extends Contract {
  @Test
  void withNoMatchTheyReturnAtOnceWhateverTheTimeout() {
    space.write(job(1), PLAIN.withDelay(LONG));

    assertThat(Call.start(() -> space.readIfExists(JOB, LONG)).result()).isEmpty();
    assertThat(Call.start(() -> space.takeIfExists(JOB, LONG)).result()).isEmpty();
  }

  @Test
  void anAvailableMatchIsReturnedThoughAnotherIsLocked() throws InterruptedException {
    space.writeAll(jobs(2));
    taking(JOB);

    assertThat(other.readIfExists(JOB, LONG)).contains(job(1));
    assertThat(other.takeIfExists(JOB, LONG)).contains(job(1));
  }

  @Test
  void theyGetALockedMatchThatComesBack() {
    space.write(job(1));
    Transaction holder = taking(JOB);
    var read = blocked(() -> other.readIfExists(JOB, LONG));
    var first = blocked(() -> other.takeIfExists(JOB, LONG));
    var second = blocked(() -> other.takeIfExists(JOB, LONG));

    holder.abort();

    assertThat(read.result()).contains(job(1));
    assertThat(first.result()).contains(job(1));
    assertThat(second.result()).isEmpty();
  }

  @Test
  void theyEndEmptyWhenTheLastLockedMatchIsGone() {
    space.writeAll(jobs(2));
    Transaction first = taking(JOB);
    Transaction second = taking(JOB);
    var read = blocked(() -> other.readIfExists(JOB, LONG));
    var take = blocked(() -> other.takeIfExists(JOB, LONG));

    first.commit();
    assertThat(summary().waiters()).isEqualTo(2);
    second.commit();

    assertThat(read.result()).isEmpty();
    assertThat(take.result()).isEmpty();
  }

  @Test
  void anUncommittedWriteIsALockedMatch() {
    Transaction aborting = writing(job(1));
    var take = blocked(() -> other.takeIfExists(JOB, LONG));
    aborting.abort();
    assertThat(take.result()).isEmpty();

    Transaction retracting = writing(job(2));
    take = blocked(() -> other.takeIfExists(JOB, LONG));
    assertThat(retracting.tryTake(JOB)).isPresent();
    retracting.commit();
    assertThat(take.result()).isEmpty();

    Transaction committing = writing(job(3));
    take = blocked(() -> other.takeIfExists(JOB, LONG));
    committing.commit();
    assertThat(take.result()).contains(job(3));
  }

  @Test
  void aReadLockMakesOnlyTheTakeWaitAndANewMatchEndsThat() throws InterruptedException {
    space.write(job(1));
    reading(JOB);

    assertThat(other.readIfExists(JOB, LONG)).contains(job(1));
    var take = blocked(() -> other.takeIfExists(JOB, LONG));
    space.write(job(2));

    assertThat(take.result()).contains(job(2));
  }

  @Test
  void theyEndEmptyWhenTheLockedMatchExpires() {
    space.write(job(1), PLAIN.withTtl(ofSeconds(1)));
    Transaction reader = reading(JOB);
    var take = blocked(() -> other.takeIfExists(JOB, LONG));

    advance(ofSeconds(1));
    reader.commit();

    assertThat(take.result()).isEmpty();
  }

  @Test
  void theyEndEmptyWhenTheLockedMatchDiesOrIsPutOff() throws InterruptedException {
    for (ClaimOptions options : List.of(LAPSING.withAttempts(1), LAPSING)) {
      space.write(job(1));
      Claim claim = claimJob(options);
      var take = blocked(() -> other.takeIfExists(JOB, LONG));

      claim.fail("no luck", LONG);

      assertThat(take.result()).isEmpty();
    }
  }

  @Test
  void aTransactionDoesNotWaitForWhatItTookItself() {
    space.write(job(1));
    Transaction holder = taking(JOB);

    assertThat(Call.start(() -> holder.takeIfExists(JOB, LONG)).result()).isEmpty();
  }

  @Test
  void theWaitForALockEndsAtTheTimeout() throws Exception {
    useRealTime();
    space.write(job(1));
    taking(JOB);

    assertThat(other.takeIfExists(JOB, Duration.ZERO)).isEmpty();
    assertThat(other.takeIfExists(JOB, ofMillis(10))).isEmpty();
  }
}
