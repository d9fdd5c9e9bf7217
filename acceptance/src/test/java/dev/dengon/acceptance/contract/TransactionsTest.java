package dev.dengon.acceptance.contract;

import static dev.dengon.Match.any;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.DengonException;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransactionsTest extends Contract {
  @Test
  void writesArePrivateUntilCommit() {
    Call<Tuple> reader = blocked(() -> other.read(JOB));
    Transaction transaction = writing(job(1));

    assertThat(transaction.readAll(JOB)).containsExactly(job(1));
    assertThat(space.count(JOB)).isZero();
    assertThat(space.begin().tryRead(JOB)).isEmpty();
    assertThat(summary().waiters()).isOne();

    transaction.commit();
    assertThat(reader.result()).isEqualTo(job(1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aCommitMakesTakesFinalAndACloseUndoesEverything() throws InterruptedException {
    space.writeAll(jobs(3));
    taking(JOB).commit();

    try (Transaction transaction = space.begin()) {
      assertThat(transaction.take(JOB)).isEqualTo(job(1));
      assertThat(transaction.takeAll(JOB)).containsExactly(job(2));
      transaction.write(done(1));
      assertThat(transaction.count(JOB)).isZero();
      assertThat(contents()).isEmpty();
    }

    assertThat(contents()).containsExactly(job(1), job(2));
    assertThat(summary().transactions()).isZero();
  }

  @Test
  void outsidersNeverHearOfAWriteThatWasTakenInTheSameTransaction() {
    blocked(() -> other.read(JOB));
    Transaction transaction = writing(job(1));

    assertThat(transaction.tryTake(JOB)).contains(job(1));
    transaction.commit();

    assertThat(summary()).isEqualTo(new Status.Summary(NAME, 0, 0, 0, 0, 1, 0, 0));
  }

  @Test
  void itsOwnWritesTakeTheirPlaceInOrderAmongTheSharedTuples() {
    space.write(job(1));
    Transaction transaction = space.begin();
    transaction.write(job(2));
    transaction.write(job(0), PLAIN.withPriority(1));
    transaction.write(job(3), PLAIN.withDelay(LONG));

    assertThat(transaction.readAll(JOB)).isEqualTo(jobs(3));
    assertThat(transaction.takeAll(JOB)).isEqualTo(jobs(3));
  }

  @Test
  void aCallBlockedInATransactionIsWokenByOutsideWritesAndHoldsWhatItGets() {
    Transaction transaction = space.begin();
    Call<Tuple> take = blocked(() -> transaction.take(JOB));

    other.write(job(1));

    assertThat(take.result()).isEqualTo(job(1));
    transaction.abort();
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aCallBlockedInATransactionIsWokenByThatTransactionsWrite() {
    Transaction transaction = space.begin();
    Call<Tuple> take = blocked(() -> transaction.take(JOB));

    transaction.write(job(1));
    transaction.renew();

    assertThat(take.result()).isEqualTo(job(1));
  }

  @Test
  void aBlockedCallFailsWhenItsTransactionEnds() {
    for (Consumer<Transaction> end :
        List.<Consumer<Transaction>>of(Transaction::abort, Transaction::commit)) {
      Transaction transaction = space.begin();
      Call<Tuple> take = blocked(() -> transaction.take(JOB));

      end.accept(transaction);

      assertThat(take.failure())
          .isInstanceOfAny(DengonException.class, IllegalStateException.class);
      assertThat(summary().waiters()).isZero();
    }
  }

  @Test
  void anEndedTransactionRefusesWorkAndIgnoresAnAbort() {
    Transaction committed = writing(job(1));
    Transaction aborted = writing(job(2));
    assertThat(committed.isOpen()).isTrue();
    committed.commit();
    aborted.abort();

    for (Transaction ended : List.of(committed, aborted)) {
      ended.abort();
      assertThat(ended.isOpen()).isFalse();
      assertThat(List.<Runnable>of(() -> ended.write(job(3)), () -> ended.tryTake(JOB)))
          .allSatisfy(
              call ->
                  assertThatThrownBy(call::run)
                      .isInstanceOfAny(DengonException.class, IllegalStateException.class));
    }
    assertThatThrownBy(aborted::commit)
        .isInstanceOfAny(DengonException.class, IllegalStateException.class);
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aFailedCommitLeavesItsInputsAvailableAtOnce() throws Exception {
    limit(Limit.FIELDS, 2);
    space.write(job(1));
    Claim claim = space.claim(JOB);

    assertThatThrownBy(
            () -> {
              claim.write(done(1));
              claim.write(Tuple.of(1, 2, 3));
              claim.commit();
            })
        .isInstanceOf(LimitException.class);

    assertThat(contents()).containsExactly(job(1));
    assertThat(claim.isOpen()).isFalse();
  }

  @Test
  void transfersBetweenAccountsKeepTheTotalInEveryDump() {
    IntStream.range(0, 4).forEach(account -> space.write(Tuple.of(account, 100)));

    Call.inParallel(
        6,
        seed -> {
          Random random = new Random(seed);
          for (int i = 0; i < 40; i++) {
            transfer(random.nextInt(2), 2 + random.nextInt(2), random.nextBoolean());
            assertThat(other.admin().dump().stream().mapToLong(w -> w.tuple().getLong(1)).sum())
                .isEqualTo(400);
          }
          return true;
        });

    assertThat(contents()).hasSize(4);
  }

  private void transfer(int from, int to, boolean commit) throws InterruptedException {
    try (Transaction transaction = space.begin()) {
      transaction.write(Tuple.of(from, transaction.take(Template.of(from, any())).getLong(1) - 1));
      transaction.write(Tuple.of(to, transaction.take(Template.of(to, any())).getLong(1) + 1));
      if (commit) {
        transaction.commit();
      }
    }
  }
}
