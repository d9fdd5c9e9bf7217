package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.AsyncSpace;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class AsyncTest extends Contract {
  @Test
  void oneThreadsCallsReachTheSpaceInTheOrderMade() {
    AsyncSpace async = space.async();
    List<CompletableFuture<Long>> counts = new ArrayList<>();
    for (Tuple job : jobs(1_000)) {
      var _ = async.write(job);
      counts.add(async.count(JOB));
    }

    assertThat(Call.resultOf(async.takeAll(JOB, 2_000, Duration.ZERO))).isEqualTo(jobs(1_000));
    assertThat(counts).map(Call::resultOf).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void everyVerbHasItsForm() {
    AsyncSpace async = space.async();
    var read = async.read(JOB);
    var written = async.writeAll(jobs(3));
    var absent = async.writeIfAbsent(JOB, job(9), PLAIN);
    var replaced = async.replace(JOB, job(3), PLAIN);
    var taken = async.take(JOB, LONG);
    var exchanged = async.exchange(List.of(Input.take(JOB)), List.of(Output.of("done", 2)), LONG);
    var missing = async.read(Template.of("missing"), Duration.ZERO);
    var all = async.readAll(Template.all(), 9);

    assertThat(Call.resultOf(read)).isEqualTo(job(0));
    assertThat(Call.resultOf(written)).hasSize(3);
    assertThat(Call.resultOf(absent)).isEmpty();
    assertThat(Call.resultOf(replaced).previous()).contains(job(0));
    assertThat(Call.resultOf(taken)).contains(job(1));
    assertThat(Call.resultOf(exchanged)).contains(List.of(job(2)));
    assertThat(Call.resultOf(missing)).isEmpty();
    assertThat(Call.resultOf(all)).containsExactly(job(3), done(2));
  }

  @Test
  void aTimedFormEndsEmpty() {
    var take = space.async().take(JOB, ofSeconds(1));
    awaitWaiters(other, 1);

    advance(ofSeconds(1));

    assertThat(Call.resultOf(take)).isEmpty();
  }

  @Test
  void aRefusalFailsTheFuture() throws IOException {
    limit(Limit.FIELDS, 2);

    assertThat(Call.failureOf(space.async().write(Tuple.of(1, 2, 3))))
        .isInstanceOf(LimitException.class);
  }

  @Test
  void eachWayOfGivingUpWithdrawsTheRequest() {
    CompletableFuture<Tuple> cancelled = space.async().take(JOB);
    CompletableFuture<Tuple> completed = space.async().take(JOB);
    CompletableFuture<Tuple> failed = space.async().take(JOB);
    CompletableFuture<Tuple> timedOut = space.async().take(JOB).orTimeout(1, MILLISECONDS);
    CompletableFuture<Tuple> defaulted =
        space.async().take(JOB).completeOnTimeout(done(0), 1, MILLISECONDS);

    assertThat(cancelled.cancel(false)).isTrue();
    assertThat(completed.complete(done(0))).isTrue();
    assertThat(failed.completeExceptionally(new IOException())).isTrue();

    assertThat(cancelled).isCancelled();
    assertThat(Call.failureOf(timedOut)).isInstanceOf(TimeoutException.class);
    assertThat(Call.resultOf(defaulted)).isEqualTo(done(0));
    other.write(job(1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void givingUpAfterTheGrantYieldsToIt() {
    space.write(job(1));
    CompletableFuture<Tuple> take = space.async().take(JOB);

    assertThat(take.cancel(true)).isFalse();

    assertThat(Call.resultOf(take)).isEqualTo(job(1));
  }

  @Test
  void givingUpInARaceWithWritesLosesNothing() {
    int count = 500;
    List<CompletableFuture<Tuple>> takes = new ArrayList<>();
    List<CompletableFuture<Lease>> writes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      CompletableFuture<Tuple> take = space.async().take(Template.exactly(job(i)));
      takes.add(i % 2 == 0 ? take.orTimeout(i, TimeUnit.MICROSECONDS) : take);
      writes.add(other.async().write(job(i)));
      if (i % 2 == 1) {
        take.cancel(false);
      }
    }
    writes.forEach(Call::resultOf);
    await(() -> takes.stream().allMatch(Future::isDone));

    List<Tuple> all = new ArrayList<>(contents());
    takes.stream().filter(t -> !t.isCompletedExceptionally()).forEach(t -> all.add(t.join()));
    Jobs.assertEachOnce(all, count);
  }

  @Test
  void aTimedGetWithdrawsNothing() {
    CompletableFuture<Tuple> take = space.async().take(JOB);

    assertThatThrownBy(() -> take.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);

    other.write(job(1));
    assertThat(Call.resultOf(take)).isEqualTo(job(1));
  }

  @Test
  void aDependentStageMayBlockWithoutHoldingUpTheWriterOrOtherFutures() {
    CompletableFuture<Tuple> stage =
        space.async().take(JOB).thenApply(_ -> Call.start(() -> space.take(DONE)).result());
    CompletableFuture<Tuple> second = space.async().take(JOB);

    Call.start(() -> space.writeAll(jobs(2))).result();
    assertThat(Call.resultOf(second)).isEqualTo(job(1));
    space.write(done(1));

    assertThat(Call.resultOf(stage)).isEqualTo(done(1));
  }
}
