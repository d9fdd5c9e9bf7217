package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Transaction;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionLeasesTest extends Contract {
  @BeforeEach
  void writeAJob() {
    space.write(job(1));
  }

  @Test
  void aLapsedClaimGivesItsInputToTheNextWorkerAndCannotCommit() throws InterruptedException {
    Claim late = claimJob(LAPSING);
    late.write(done(1));
    Call<Claim> next = blocked(() -> other.claim(JOB));

    advance(ofMillis(999));
    assertThat(summary().waiters()).isOne();
    clock.jump(ofMillis(1));

    assertThat(next.result().fence()).isGreaterThan(late.fence());
    assertThatThrownBy(late::commit).isInstanceOf(TransactionLostException.class);
    next.result().write(done(2));
    next.result().commit();
    assertThat(contents()).containsExactly(done(2));
  }

  @Test
  void everyCallOfALostTransactionSaysSo() throws InterruptedException {
    Transaction transaction = space.begin(LAPSING);
    transaction.take(JOB);
    Call<Tuple> waiting = blocked(() -> transaction.take(DONE));

    advance(ofSeconds(1));

    assertThat(waiting.failure()).isInstanceOf(TransactionLostException.class);
    assertThatThrownBy(() -> transaction.tryTake(JOB)).isInstanceOf(TransactionLostException.class);
    assertThatThrownBy(transaction::renew).isInstanceOf(TransactionLostException.class);
    assertThatThrownBy(transaction::commit).isInstanceOf(TransactionLostException.class);
    assertThat(transaction.isOpen()).isFalse();
    transaction.close();
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aLeaseIsTenSecondsByDefault() throws InterruptedException {
    claimJob(ClaimOptions.DEFAULT.withoutAutoRenew());

    advance(ofMillis(9_999));
    assertThat(contents()).isEmpty();
    advance(ofMillis(1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void theLeaseOfAClaimThatWaitedStartsAtItsGrant() {
    Call<Claim> claim =
        blocked(
            () ->
                space.claim(
                    List.of(Input.take(DONE)), ClaimOptions.DEFAULT.withDeadline(ofSeconds(2))));
    advance(ofSeconds(12));
    other.write(done(1));
    advance(ofMillis(1_999));

    claim.result().commit();

    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void renewalKeepsAClaimUpToItsDeadline() throws InterruptedException {
    Claim claim = claimJob(LAPSING.withDeadline(ofSeconds(3)));

    for (int i = 0; i < 3; i++) {
      advance(ofMillis(900));
      claim.renew();
    }
    advance(ofMillis(299));
    assertThat(contents()).isEmpty();
    advance(ofMillis(1));

    assertThat(contents()).containsExactly(job(1));
    assertThatThrownBy(claim::commit)
        .isInstanceOf(TransactionLostException.class)
        .hasMessageContaining("deadline");
  }

  @Test
  void theHolderIsToldOfALossWithoutMakingACall() throws InterruptedException {
    Claim claim = claimJob(ClaimOptions.DEFAULT.withLease(LONG).withDeadline(ofSeconds(1)));
    Queue<Thread> told = new ConcurrentLinkedQueue<>();
    claim.onLost(() -> told.add(Thread.currentThread()));

    advance(ofSeconds(1));

    await(() -> !told.isEmpty());
    assertThatThrownBy(claim::commit).isInstanceOf(TransactionLostException.class);
    CompletableFuture<Boolean> toldLate = new CompletableFuture<>();
    claim.onLost(() -> toldLate.complete(true));
    assertThat(Call.resultOf(toldLate)).isTrue();
    assertThat(told).singleElement().isNotSameAs(Thread.currentThread());
  }

  @Test
  void aClaimThatEndsByItsHoldersWishIsNotLost() throws InterruptedException {
    AtomicInteger losses = new AtomicInteger();
    for (Consumer<Claim> end :
        List.<Consumer<Claim>>of(Claim::abort, Claim::release, Claim::commit)) {
      Claim claim = claimJob(LAPSING);
      claim.onLost(losses::incrementAndGet);
      end.accept(claim);
      advance(ofSeconds(2));
    }

    assertThat(losses).hasValue(0);
    assertThat(contents()).isEmpty();
  }

  @Test
  void fencesRiseAcrossClientsAndKindsOfTransaction() throws InterruptedException {
    List<Long> fences = new ArrayList<>();
    for (Space client : List.of(space, other, space)) {
      try (Transaction transaction = client.begin()) {
        fences.add(transaction.fence());
      }
      try (Claim claim = client.claim(JOB)) {
        fences.add(claim.fence());
      }
    }

    assertThat(fences).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void fencesRiseEvenAfterTheSpaceWasEmptyOrDropped() throws InterruptedException {
    Claim before = space.claim(JOB);
    before.commit();

    space.admin().drop(NAME);

    assertThat(host.open(NAME).begin().fence()).isGreaterThan(before.fence());
  }
}
