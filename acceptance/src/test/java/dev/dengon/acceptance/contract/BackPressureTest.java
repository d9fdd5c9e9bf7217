package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Limits.Limit;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackPressureTest extends Contract {
  private static final int BUDGET = 100_000;
  private static final Tuple LARGE = Tuple.of("large", new byte[20_000]);
  private static final WriteOptions PATIENT = PLAIN.withWaitForRoom(LONG);

  private int stored;

  @BeforeEach
  void fillTheSpace() throws IOException {
    limit(Limit.MEMORY, BUDGET);
    space.write(LARGE);
    // A durable space syncs for each call, so most jobs go in batches.
    List.of(100, 10, 1).forEach(this::fillInBatchesOf);
  }

  private void fillInBatchesOf(int size) {
    assertThatThrownBy(
            () -> {
              for (; stored < BUDGET; stored += size) {
                space.writeAll(
                    IntStream.range(stored, stored + size).mapToObj(n -> job(n)).toList());
              }
            })
        .isInstanceOf(SpaceFullException.class)
        .hasMessageContaining("memory");
  }

  /** Returns a job that weighs as much as those that fill the space. */
  private Tuple spare() {
    return job(stored);
  }

  @Test
  void aFullSpaceRefusesEveryKindOfGrowthAndKeepsWhatItHas() {
    for (Callable<?> growth :
        List.<Callable<?>>of(
            () -> space.writeAll(jobs(5)),
            () -> space.writeIfAbsent(DONE, LARGE),
            () -> space.replace(DONE, LARGE),
            () -> space.exchange(List.of(Input.take(JOB)), nCopies(5, Output.of("job", 1))),
            () -> host.open("neighbour").write(LARGE))) {
      assertThatThrownBy(growth::call).isInstanceOf(SpaceFullException.class);
    }

    assertThat(space.readAll(JOB)).isEqualTo(jobs(stored));
    assertThat(space.admin().status().memoryUsed()).isBetween(BUDGET - 1_000L, (long) BUDGET);
  }

  @Test
  void takesAbortsAndCommitsThatDoNotGrowGoOn() throws InterruptedException {
    taking(JOB).abort();
    Claim claim = space.claim(Template.exactly(LARGE));
    claim.write(LARGE);
    claim.commit();
    space.replace(Template.exactly(LARGE), LARGE);
    space.exchange(List.of(Input.take(JOB)), List.of(Output.of("job", 0)));
    assertThat(space.writeIfAbsent(LARGE)).isEmpty();
    claimJob(LAPSING.withAttempts(1)).fail("no room for this error? ".repeat(20), Duration.ZERO);

    assertThat(space.takeAll(JOB)).hasSize(stored - 1);
    space.write(LARGE);
  }

  @Test
  void roomThatAnOpenTransactionMayGiveBackIsNotLentOut() {
    Transaction holder = taking(Template.exactly(LARGE));

    assertThatThrownBy(() -> other.write(LARGE)).isInstanceOf(SpaceFullException.class);

    holder.commit();
    other.write(LARGE);
  }

  @Test
  void aCommitThatGrowsIsRefusedAndLeavesItsInputsAvailableAtOnce() throws InterruptedException {
    Claim claim = space.claim(JOB);

    assertThatThrownBy(
            () -> {
              claim.write(LARGE);
              claim.commit();
            })
        .isInstanceOf(SpaceFullException.class);

    assertThat(other.tryTake(JOB)).contains(job(0));
    assertThat(other.count(Template.exactly(LARGE))).isOne();
  }

  @Test
  void writersThatAskToWaitGoInTurnAsRoomComes() {
    Call<Lease> first = blocked(() -> space.write(spare(), PATIENT));
    Call<Lease> second = blocked(() -> space.write(spare(), PATIENT));

    assertThat(space.tryTake(Template.exactly(job(stored - 1)))).isPresent();
    first.result();
    assertThat(summary().waiters()).isOne();
    assertThat(space.tryTake(Template.exactly(job(stored - 2)))).isPresent();
    second.result();

    assertThat(other.count(Template.exactly(spare()))).isEqualTo(2);
  }

  @Test
  void roomMadeByExpiryOrByANeighboursDropWakesAWriter() throws InterruptedException {
    space.replace(Template.exactly(LARGE), LARGE, PLAIN.withTtl(ofSeconds(1)));
    Space neighbour = host.open("neighbour");
    Call<Lease> write = Call.blockedIn(neighbour, () -> neighbour.write(LARGE, PATIENT));
    advance(ofSeconds(1));
    write.result();

    write = blocked(() -> space.write(LARGE, PATIENT));
    other.admin().drop("neighbour");
    write.result();

    assertThat(other.count(Template.exactly(LARGE))).isOne();
  }

  @Test
  void theWaitForRoomIsBounded() {
    Call<Lease> write = blocked(() -> space.write(spare(), PLAIN.withWaitForRoom(ofSeconds(1))));

    advance(ofSeconds(1));

    assertThat(write.failure()).isInstanceOf(SpaceFullException.class);
    other.clear(Template.all());
    assertThat(contents()).isEmpty();
  }

  @Test
  void aWriterThatGivesUpItsWaitWritesNothing() {
    CompletableFuture<Lease> cancelled = space.async().write(spare(), PATIENT);
    assertThat(cancelled.cancel(false)).isTrue();
    Call<Lease> interrupted = blocked(() -> space.write(spare(), PATIENT));

    interrupted.interrupt();

    assertThat(interrupted.failure()).isInstanceOf(DengonException.class);
    other.clear(Template.all());
    assertThat(contents()).isEmpty();
  }

  @Test
  void aWriteThatCouldNeverFitIsRefusedWithoutWaiting() {
    assertThat(Call.start(() -> space.write(Tuple.of(1, new byte[2 * BUDGET]), PATIENT)).failure())
        .isInstanceOf(SpaceFullException.class);
  }

  @Test
  void aWriteInsideAClaimMayWaitForRoom() throws InterruptedException {
    Claim claim = space.claim(JOB);
    Call<Boolean> commit =
        blocked(
            () -> {
              claim.write(LARGE, PATIENT);
              claim.commit();
              return true;
            });

    assertThat(other.tryTake(Template.exactly(LARGE))).isPresent();

    assertThat(commit.result()).isTrue();
    assertThat(other.count(Template.exactly(LARGE))).isOne();
  }

  @Test
  void aTransactionSpendsTheRoomOfWhatItTookOnlyOnce() {
    Transaction holder = taking(Template.exactly(LARGE));

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 20; i++) {
                holder.write(LARGE);
                holder.count(JOB);
              }
              holder.commit();
            })
        .isInstanceOf(SpaceFullException.class);

    assertThat(space.admin().status().memoryUsed()).isLessThanOrEqualTo(BUDGET);
  }

  @Test
  void aReplaceOrAnExchangeNeverWaitsForRoom() {
    List<Output> larger = List.of(new Output(LARGE.fields(), PATIENT));
    for (Callable<?> growth :
        List.<Callable<?>>of(
            () -> space.replace(JOB, LARGE, PATIENT),
            () -> space.exchange(List.of(Input.take(JOB)), larger))) {
      assertThat(Call.start(growth).failure()).isInstanceOf(SpaceFullException.class);
    }

    assertThat(space.readAll(JOB)).isEqualTo(jobs(stored));
  }
}
