package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LeasesTest extends Contract {
  private static final WriteOptions ONE_SECOND = PLAIN.withTtl(ofSeconds(1));

  @Test
  void aTupleLivesForExactlyItsTimeAndThenFreesItsMemory() {
    Lease lease = space.write(job(1), ONE_SECOND);

    advance(ofMillis(999));
    assertThat(contents()).containsExactly(job(1));
    advance(ofMillis(1));

    assertThat(contents()).isEmpty();
    assertThat(summary().bytes()).isZero();
    assertThat(lease.renew(LONG)).isFalse();
    assertThat(lease.cancel()).isFalse();
  }

  @Test
  void renewalCountsFromNowAndMayShortenOrBeginALife() {
    Lease lengthened = space.write(job(0), ONE_SECOND);
    Lease shortened = space.write(job(1), PLAIN.withTtl(LONG));
    Lease endless = space.write(job(2));
    advance(ofMillis(900));

    assertThat(List.of(lengthened, shortened, endless))
        .allMatch(lease -> lease.renew(ofSeconds(1)));

    advance(ofMillis(999));
    assertThat(contents()).isEqualTo(jobs(3));
    advance(ofMillis(1));
    assertThat(contents()).isEmpty();
  }

  @Test
  void theLongestTimesDoNotOverflow() {
    Duration ages = ofSeconds(Long.MAX_VALUE);
    space.write(job(0), PLAIN.withTtl(ages));
    assertThat(space.write(job(1)).renew(ages)).isTrue();
    space.write(job(2), PLAIN.withDelay(ages));
    assertThat(space.write(job(3)).reschedule(ages)).isTrue();

    advance(ofSeconds(1));

    assertThat(contents()).isEqualTo(jobs(2));
    assertThat(space.admin().dump()).hasSize(4);
  }

  @Test
  void aNegativeTimeIsAnError() {
    Lease lease = space.write(job(1));

    assertThatIllegalArgumentException().isThrownBy(() -> lease.renew(ofSeconds(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> lease.reschedule(ofSeconds(-1)));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aDelayedTupleIsUnseenUntilDueAndThenWakesAWaiter() {
    space.write(job(1), PLAIN.withDelay(ofSeconds(1)));
    Call<Tuple> take = blocked(() -> other.take(JOB));

    advance(ofMillis(999));
    assertThat(other.count(JOB)).isZero();
    assertThat(summary().waiters()).isOne();
    clock.jump(ofMillis(1));

    assertThat(take.result()).isEqualTo(job(1));
  }

  @Test
  void aTupleThatExpiresBeforeItIsDueIsNeverSeen() {
    space.write(job(1), PLAIN.withTtl(ofMillis(100)).withDelay(ofMillis(200)));
    blocked(() -> other.take(JOB));

    advance(ofSeconds(1));

    assertThat(summary()).isEqualTo(new Status.Summary(NAME, 0, 0, 0, 0, 1, 0, 0));
  }

  @Test
  void aHeldTupleThatExpiresDoesNotComeBack() {
    space.write(job(1), ONE_SECOND);
    Transaction holder = taking(JOB);
    advance(ofSeconds(1));

    holder.abort();

    assertThat(contents()).isEmpty();
    assertThat(summary().bytes()).isZero();
  }

  @Test
  void anyClientCancelsATupleByItsId() {
    List<Lease> leases = space.writeAll(nCopies(2, job(1)));
    long id = leases.getLast().id();

    assertThat(other.lease(id).cancel()).isTrue();
    assertThat(other.lease(id).cancel()).isFalse();
    assertThat(other.lease(-1).cancel()).isFalse();
    assertThat(leases.getFirst().renew(LONG)).isTrue();
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aTupleHandedStraightToAWaiterIsGone() {
    Call<Tuple> take = blocked(() -> other.take(JOB));

    Lease lease = space.write(job(1));

    assertThat(take.result()).isEqualTo(job(1));
    assertThat(lease.cancel()).isFalse();
    assertThat(lease.reschedule(LONG)).isFalse();
    assertThat(space.write(job(1)).id()).isNotEqualTo(lease.id());
  }

  @Test
  void aLockedTupleCanBeNeitherCancelledNorRescheduled() {
    Lease lease = space.write(job(1));

    for (Supplier<Transaction> lock :
        List.<Supplier<Transaction>>of(() -> taking(JOB), () -> reading(JOB))) {
      try (Transaction _ = lock.get()) {
        assertThat(lease.cancel()).isFalse();
        assertThat(lease.reschedule(LONG)).isFalse();
        assertThat(lease.renew(LONG)).isTrue();
      }
    }

    assertThat(lease.cancel()).isTrue();
  }

  @Test
  void aPendingJobCanBePutOffBroughtForwardOrCancelled() {
    Lease putOff = space.write(job(0));
    Lease broughtForward = space.write(job(1), PLAIN.withDelay(LONG));
    Lease cancelled = space.write(job(2), PLAIN.withDelay(ofSeconds(1)));

    assertThat(other.lease(putOff.id()).reschedule(ofSeconds(2))).isTrue();
    assertThat(cancelled.cancel()).isTrue();
    Call<Tuple> take = blocked(() -> other.take(JOB));
    assertThat(broughtForward.reschedule(Duration.ZERO)).isTrue();

    assertThat(take.result()).isEqualTo(job(1));
    advance(ofMillis(1_999));
    assertThat(contents()).isEmpty();
    advance(ofMillis(1));
    assertThat(contents()).containsExactly(job(0));
  }

  @Test
  void ephemeralTuplesGoWithTheirOwnWriterOnly() {
    Space leaver = host.open(NAME);
    leaver.write(job(0));
    space.write(job(1), PLAIN.asEphemeral());
    leaver.write(job(2), PLAIN.asEphemeral());
    leaver.write(job(3), PLAIN.asEphemeral().withDelay(LONG));
    leaver.write(job(4), PLAIN.asEphemeral());
    try (Transaction transaction = leaver.begin()) {
      transaction.write(job(5), PLAIN.asEphemeral());
      transaction.commit();
    }
    Transaction holder = taking(Template.exactly(job(4)));

    leaver.close();
    holder.abort();

    assertThat(contents()).isEqualTo(jobs(2));
    assertThat(summary().delayed()).isZero();
  }

  @Test
  void aLeaseFromATransactionWorksAfterItsCommit() {
    Transaction transaction = space.begin();
    Lease first = transaction.write(job(0));
    List<Lease> later = transaction.writeAll(List.of(job(1), job(2)));
    transaction.commit();

    assertThat(first.cancel()).isTrue();
    assertThat(other.lease(later.getLast().id()).cancel()).isTrue();
    assertThat(contents()).containsExactly(job(1));
  }
}
