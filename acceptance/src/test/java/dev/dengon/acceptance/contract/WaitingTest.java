package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class WaitingTest extends Contract {
  @Test
  void readLeavesTheTupleAndTakeRemovesIt() throws InterruptedException {
    space.write(job(1));

    assertThat(other.read(JOB)).isEqualTo(job(1));
    assertThat(other.read(JOB, LONG)).contains(job(1));
    assertThat(other.tryRead(JOB)).contains(job(1));
    assertThat(other.take(JOB)).isEqualTo(job(1));
    assertThat(contents()).isEmpty();
  }

  @Test
  void immediateFormsAndTimeoutsOfZeroOrLessDoNotWait() throws InterruptedException {
    assertThat(space.tryRead(JOB)).isEmpty();
    assertThat(space.tryTake(JOB)).isEmpty();
    for (Duration none : List.of(Duration.ZERO, ofNanos(-1), ofSeconds(Long.MIN_VALUE))) {
      assertThat(space.read(JOB, none)).isEmpty();
      assertThat(space.take(JOB, none)).isEmpty();
      assertThat(space.takeAll(JOB, 5, none)).isEmpty();
      assertThat(space.claim(none, JOB)).isEmpty();
    }
  }

  @Test
  void aTimedCallWaitsItsWholeTimeAndLeavesNothingBehind() throws IOException {
    useRealTime();
    Duration timeout = ofMillis(30);
    List<Callable<Boolean>> calls =
        List.of(
            () -> space.read(JOB, timeout).isEmpty(),
            () -> space.take(JOB, timeout).isEmpty(),
            () -> space.takeAll(JOB, 5, timeout).isEmpty(),
            () -> space.claim(timeout, JOB).isEmpty(),
            () -> space.exchange(List.of(Input.take(JOB)), List.of(), timeout).isEmpty());

    for (Callable<Boolean> call : calls) {
      long start = System.nanoTime();
      assertThat(Call.start(call).result()).isTrue();
      assertThat(ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(timeout);
    }

    assertThat(summary().waiters()).isZero();
    space.write(job(1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void theLongestTimeoutsDoNotOverflow() {
    for (Duration timeout :
        List.of(ofNanos(Long.MAX_VALUE), ofMillis(Long.MAX_VALUE), ofSeconds(Long.MAX_VALUE))) {
      Call<Optional<Tuple>> take = blocked(() -> space.take(JOB, timeout));
      advance(ofSeconds(1));

      other.write(job(1));

      assertThat(take.result()).contains(job(1));
    }
  }

  @Test
  void oneWriteWakesOneTaker() {
    Call<Tuple> first = blocked(() -> space.take(JOB));
    Call<Tuple> second = blocked(() -> space.take(JOB));

    other.write(done(1));
    other.write(job(1));

    assertThat(first.result()).isEqualTo(job(1));
    assertThat(summary().waiters()).isOne();
    assertThat(second.isDone()).isFalse();
  }

  @Test
  void blockedCallsHoldUpNoOtherOnTheSameClient() {
    int count = 2_000;
    List<Call<Tuple>> takers =
        jobs(count).stream()
            .map(job -> Call.start(() -> space.take(Template.exactly(job))))
            .toList();
    awaitWaiters(space, count);

    space.write(done(1));
    assertThat(space.tryTake(DONE)).contains(done(1));
    space.writeAll(jobs(count).reversed());

    assertThat(takers).map(Call::result).isEqualTo(jobs(count));
  }
}
