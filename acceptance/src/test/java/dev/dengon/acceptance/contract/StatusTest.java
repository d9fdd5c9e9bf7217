package dev.dengon.acceptance.contract;

import static dev.dengon.Match.bind;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatusTest extends Contract {
  private Status status() {
    return other.admin().status();
  }

  private Status.Waiting onlyWaiter() {
    assertThat(status().waiting()).hasSize(1);
    return status().waiting().getFirst();
  }

  @Test
  void theSummaryCountsTuplesInEachState() throws InterruptedException {
    space.writeAll(jobs(5));
    claimJob(LAPSING.withAttempts(1)).abort();
    taking(JOB);
    writing(done(1));
    space.write(job(9), PLAIN.withDelay(LONG));
    blocked(() -> space.take(Template.of("never")));

    Status status = status();

    assertThat(status.summary())
        .isEqualTo(new Status.Summary(NAME, 3, 2, 1, 1, 1, 2, status.memoryUsed()));
    assertThat(status.memoryUsed()).isPositive();
    assertThat(status.memoryLimit()).isEqualTo(Limits.DEFAULT.get(Limit.MEMORY));
  }

  @Test
  void tuplesAreCountedByShapeCommonestFirst() {
    space.write(Tuple.of("job", 1, "a"));
    space.writeAll(jobs(3));

    assertThat(status().shapes())
        .containsExactly(
            new Status.Shape("(\"job\", int)", 3), new Status.Shape("(\"job\", int, string)", 1));
    assertThat(status().shapesEstimated()).isFalse();
  }

  @Test
  void waitersAreListedLongestFirstWithEqualOnesInOneRow() {
    blocked(() -> space.take(JOB));
    advance(ofSeconds(1));
    blocked(() -> space.read(DONE));
    blocked(() -> other.take(JOB));

    assertThat(status().waiting())
        .map(
            row ->
                List.of(row.verb(), row.count(), row.since(), row.inputs().getFirst().template()))
        .containsExactly(
            List.of("take", 2L, clock.start, JOB.toString()),
            List.of("read", 1L, clock.start.plusSeconds(1), DONE.toString()));
    assertThat(status().waiting()).allSatisfy(row -> assertThat(row.client()).isNotBlank());
  }

  @Test
  void aJoinShowsWhichInputItLacks() {
    space.write(job(1));
    blocked(() -> space.claim(List.of(Input.take(JOB), Input.read(DONE)), ClaimOptions.DEFAULT));

    assertThat(onlyWaiter().verb()).isEqualTo("claim");
    assertThat(onlyWaiter().inputs()).map(Status.Need::lacking).containsExactly(false, true);
    assertThat(onlyWaiter().inputs()).map(Status.Need::takes).containsExactly(true, false);
  }

  @Test
  void aJoinOfTwoLikeInputsLacksOneWhenOneTupleIsThere() {
    space.write(job(1));
    blocked(() -> space.claim(JOB, JOB));

    assertThat(onlyWaiter().inputs()).anyMatch(Status.Need::lacking);
  }

  @Test
  void aJoinWhoseVariablesDisagreeLacksNothingAndSaysWhyItWaits() {
    space.writeAll(List.of(job(1), done(2)));
    blocked(() -> space.claim(Template.of("job", bind("key")), Template.of("done", bind("key"))));

    assertThat(onlyWaiter().inputs()).noneMatch(Status.Need::lacking);
    assertThat(onlyWaiter().reason()).containsAnyOf("key", "variable");
  }

  @Test
  void aTupleOfTheWrongTypeOrLengthIsANearMissEvenInACrowd() {
    space.writeAll(IntStream.range(0, 2_000).mapToObj(i -> Tuple.of("noise", "n" + i)).toList());
    space.writeAll(List.of(Tuple.of("job", "1"), Tuple.of("job", 1, "extra")));
    blocked(() -> space.take(Template.exactly(job(1))));

    assertThat(onlyWaiter().inputs().getFirst().nearMisses())
        .allSatisfy(miss -> assertThat(miss.reason()).isNotBlank())
        .map(Status.NearMiss::tuple)
        .containsExactlyInAnyOrder("(\"job\", \"1\")", "(\"job\", 1, \"extra\")");
  }

  @Test
  void aMatchThatIsDeadHeldOrDelayedIsANearMiss() throws InterruptedException {
    space.writeAll(jobs(2));
    claimJob(LAPSING.withAttempts(1)).abort();
    taking(JOB);
    space.write(job(2), PLAIN.withDelay(LONG));
    blocked(() -> space.take(JOB));

    List<Status.NearMiss> misses = onlyWaiter().inputs().getFirst().nearMisses();

    assertThat(misses)
        .map(Status.NearMiss::tuple)
        .containsExactlyInAnyOrderElementsOf(jobs(3).stream().map(Tuple::toString).toList());
    assertThat(misses).map(Status.NearMiss::reason).doesNotHaveDuplicates();
  }

  @Test
  void holdersAreListedOldestFirstWithWhatTheyHold() throws InterruptedException {
    space.writeAll(List.of(job(1), done(1)));
    Claim claim = space.claim(List.of(Input.take(JOB), Input.read(DONE)), LAPSING);
    Transaction transaction = writing(job(2));

    List<Status.Holder> holders = status().holders();

    assertThat(holders)
        .map(Status.Holder::fence)
        .containsExactly(claim.fence(), transaction.fence());
    assertThat(holders.getFirst())
        .isEqualTo(
            new Status.Holder(
                claim.fence(),
                holders.getLast().client(),
                clock.start,
                clock.start.plusSeconds(1),
                1,
                List.of("(\"job\", 1)"),
                List.of("(\"done\", 1)"),
                0));
    assertThat(holders.getLast().attempt()).isZero();
    assertThat(holders.getLast().written()).isOne();
  }

  @Test
  void everyListIsBounded() {
    for (int i = 0; i < 2 * Status.MAX_ROWS; i++) {
      space.write(Tuple.of("shape" + i));
      reading(Template.of("shape" + i));
      var _ = space.async().take(Template.exactly(job(i)));
    }
    space.begin().readAll(Template.all());

    Status status = status();

    assertThat(List.of(status.shapes(), status.waiting(), status.holders()))
        .allSatisfy(rows -> assertThat(rows).hasSize(Status.MAX_ROWS));
    assertThat(status.summary().waiters()).isEqualTo(2 * Status.MAX_ROWS);
  }
}
