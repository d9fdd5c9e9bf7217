package dev.dengon.acceptance.contract;

import static dev.dengon.Match.oneOf;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DeadlockException;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlocksTest extends Contract {
  private static Template numbered(int number) {
    return Template.exactly(job(number));
  }

  /** Has the transaction wait for a match and then let go of everything. */
  private Call<Tuple> finishing(Transaction transaction, Template template) {
    return blocked(
        () -> {
          Tuple tuple = transaction.take(template);
          transaction.abort();
          return tuple;
        });
  }

  private void assertOneIsAborted(List<Call<Tuple>> calls) {
    advance(ofSeconds(1));

    assertThat(calls)
        .filteredOn(Call::failed)
        .singleElement()
        .satisfies(
            victim ->
                assertThat(victim.failure())
                    .isInstanceOf(DeadlockException.class)
                    .message()
                    .containsIgnoringCase("deadlock"));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 7})
  void oneOfARingOfTransactionsIsAborted(int size) {
    space.writeAll(jobs(size));
    List<Transaction> ring = IntStream.range(0, size).mapToObj(i -> taking(numbered(i))).toList();

    assertOneIsAborted(
        IntStream.range(0, size)
            .mapToObj(i -> finishing(ring.get(i), numbered((i + 1) % size)))
            .toList());

    assertThat(contents()).isEqualTo(jobs(size));
  }

  @Test
  void twoReadersThatBothWantToTakeAreADeadlock() {
    space.write(job(0));
    Transaction first = reading(JOB);
    Transaction second = reading(JOB);

    assertOneIsAborted(List.of(finishing(first, JOB), finishing(second, JOB)));
  }

  @Test
  void aDeadlockThatFormsWhenATupleIsLockedLaterIsFound() {
    space.write(job(0));
    Transaction first = taking(numbered(0));
    Transaction second = space.begin();
    Call<Tuple> granted = blocked(() -> second.take(numbered(1)));
    Call<Tuple> firstWaits = finishing(first, numbered(1));
    Call<Tuple> secondWaits = finishing(second, numbered(0));
    advance(ofSeconds(1));

    other.write(job(1));

    assertThat(granted.result()).isEqualTo(job(1));
    assertOneIsAborted(List.of(firstWaits, secondWaits));
  }

  @Test
  void aChainOfWaitsIsNoDeadlock() {
    space.writeAll(jobs(2));
    Transaction head = taking(numbered(0));
    Call<Tuple> middle = finishing(taking(numbered(1)), numbered(0));
    Call<Tuple> tail = finishing(space.begin(), numbered(1));

    advance(ofSeconds(2));
    head.abort();

    assertThat(List.of(middle, tail)).map(Call::result).isEqualTo(jobs(2));
  }

  @Test
  void aCycleIsNoDeadlockWhileARunningTransactionHoldsAnotherMatch() {
    space.writeAll(jobs(3));
    Transaction first = taking(numbered(0));
    Transaction second = taking(numbered(1));
    Transaction running = taking(numbered(2));
    Call<Tuple> firstWaits = finishing(first, Template.of("job", oneOf(1, 2)));
    Call<Tuple> secondWaits = finishing(second, numbered(0));

    advance(ofSeconds(2));
    running.abort();

    assertThat(List.of(firstWaits, secondWaits)).map(Call::result).containsExactly(job(2), job(0));
  }

  @Test
  void aCycleBecomesADeadlockWhenItsLastWayOutCloses() {
    space.writeAll(jobs(3));
    Transaction first = taking(numbered(0));
    Transaction second = taking(numbered(1));
    Transaction running = taking(numbered(2));
    List<Call<Tuple>> calls =
        List.of(finishing(first, Template.of("job", oneOf(1, 2))), finishing(second, numbered(0)));
    advance(ofSeconds(1));

    running.commit();

    assertOneIsAborted(calls);
  }

  @Test
  void aDeadlockCountsAsNoAttempt() throws InterruptedException {
    space.writeAll(jobs(2));
    Claim first = claimJob(ClaimOptions.DEFAULT);
    Claim second = claimJob(ClaimOptions.DEFAULT);
    Call<Tuple> firstWaits = blocked(() -> first.take(numbered(1)));
    Call<Tuple> secondWaits = blocked(() -> second.take(numbered(0)));

    assertOneIsAborted(List.of(firstWaits, secondWaits));
    (firstWaits.failed() ? second : first).release();

    assertThat(claimJob(LAPSING).attempt()).isOne();
    assertThat(claimJob(LAPSING).attempt()).isOne();
  }
}
