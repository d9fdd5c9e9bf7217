package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadLocksTest extends Contract {
  @BeforeEach
  void writeAJob() {
    space.write(job(0));
  }

  @Test
  void othersMayReadButNotTakeWhatATransactionRead() throws InterruptedException {
    reading(JOB);

    assertThat(other.tryRead(JOB)).contains(job(0));
    assertThat(other.begin().tryRead(JOB)).contains(job(0));
    assertThat(other.count(JOB)).isOne();
    assertThat(other.tryTake(JOB)).isEmpty();
    assertThat(other.takeAll(JOB)).isEmpty();
    assertThat(other.claim(Duration.ZERO, JOB)).isEmpty();
    assertThat(other.clear(JOB)).isZero();
  }

  @Test
  void aTakerPassesOverALockedMatch() {
    space.write(job(1));
    reading(JOB);

    assertThat(other.tryTake(JOB)).contains(job(1));
  }

  @Test
  void readAllLocksWhatItReturnsAndCountLocksNothing() {
    space.writeAll(List.of(job(1), job(2)));
    Transaction transaction = space.begin();

    assertThat(transaction.count(JOB)).isEqualTo(3);
    assertThat(transaction.readAll(JOB, 2)).isEqualTo(jobs(2));

    assertThat(other.takeAll(JOB)).containsExactly(job(2));
  }

  @Test
  void theHolderMayTakeOnlyAsTheSoleReader() {
    Transaction holder = reading(JOB);
    assertThat(holder.tryRead(JOB)).contains(job(0));
    Transaction second = reading(JOB);

    assertThat(holder.tryTake(JOB)).isEmpty();
    Call<Tuple> take = blocked(() -> holder.take(JOB));
    second.commit();

    assertThat(take.result()).isEqualTo(job(0));
    holder.abort();
    assertThat(other.tryTake(JOB)).contains(job(0));
  }

  @Test
  void theLastReleaseWakesATaker() throws InterruptedException {
    Transaction committing = reading(JOB);
    Transaction aborting = reading(JOB);
    space.begin(LAPSING).read(JOB);
    Call<Tuple> take = blocked(() -> other.take(JOB));

    committing.commit();
    aborting.abort();
    assertThat(summary().waiters()).isOne();
    advance(ofSeconds(1));

    assertThat(take.result()).isEqualTo(job(0));
  }

  @Test
  void aReadThatWaitedHoldsItsLockToo() {
    Transaction transaction = space.begin();
    Call<Tuple> read = blocked(() -> transaction.read(DONE));

    other.write(done(1));

    assertThat(read.result()).isEqualTo(done(1));
    assertThat(other.tryTake(DONE)).isEmpty();
  }

  @Test
  void newReadLocksDoNotStarveAWaitingTaker() {
    Transaction first = reading(JOB);
    Call<Tuple> take = blocked(() -> other.take(JOB));
    Transaction second = space.begin();
    Call<Tuple> read = blocked(() -> second.read(JOB));
    blocked(() -> space.claim(List.of(Input.read(JOB)), ClaimOptions.DEFAULT));

    assertThat(other.tryRead(JOB)).as("a read that locks nothing").contains(job(0));
    assertThat(first.tryRead(JOB)).as("a read under a lock already held").contains(job(0));
    first.commit();

    assertThat(take.result()).isEqualTo(job(0));
    other.write(job(1));
    assertThat(read.result()).isEqualTo(job(1));
  }

  @Test
  void newReadLocksDoNotStarveAWaitingClaimOrReplace() {
    for (Callable<?> taker :
        List.<Callable<?>>of(
            () -> other.replace(JOB, job(0)), () -> other.claim(JOB, Template.of("token")))) {
      space.write(Tuple.of("token"));
      Transaction first = reading(JOB);
      Call<?> take = blocked(taker);

      assertThat(space.begin().tryRead(JOB)).isEmpty();
      first.commit();

      assertThat(take.failed()).isFalse();
    }
  }

  @Test
  void readersHeldBackForATakerGoOnWhenItGivesUp() {
    reading(JOB);
    Call<Tuple> take = blocked(() -> other.take(JOB));
    Call<Tuple> read = blocked(() -> space.begin().read(JOB));

    take.interrupt();

    assertThat(read.result()).isEqualTo(job(0));
  }

  @Test
  void readersHeldBackForATakerGoOnWhenItGetsAnotherTuple() {
    reading(JOB);
    Call<Tuple> take = blocked(() -> other.take(JOB));
    Call<Tuple> read = blocked(() -> space.begin().read(Template.exactly(job(0))));

    other.write(job(1));

    assertThat(take.result()).isEqualTo(job(1));
    assertThat(read.result()).isEqualTo(job(0));
  }

  @Test
  void aJoinThatLacksAnotherInputHoldsNoReaderBack() {
    reading(JOB);
    blocked(() -> other.claim(JOB, DONE));

    assertThat(space.begin().tryRead(JOB)).contains(job(0));
  }

  @Test
  void theSoleReaderMayTakeAheadOfATakerThatWaitsForIt() {
    Transaction holder = reading(JOB);
    blocked(() -> other.take(JOB));

    assertThat(holder.tryTake(JOB)).contains(job(0));
  }
}
