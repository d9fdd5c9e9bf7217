package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.Status;
import dev.dengon.Transaction;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdminTest extends Contract {
  @Test
  void aDumpIsInWriteOrderWithTheTimesThatRemain() {
    space.write(job(0), PLAIN.withTtl(ofSeconds(5)));
    space.write(Tuple.of("urgent"), PLAIN.withPriority(7));
    space.write(job(1), PLAIN.withDelay(ofSeconds(3)));
    advance(ofSeconds(1));

    assertThat(other.admin().dump())
        .containsExactly(
            new Write(job(0), PLAIN.withTtl(ofSeconds(4))),
            new Write(Tuple.of("urgent"), PLAIN.withPriority(7)),
            new Write(job(1), PLAIN.withDelay(ofSeconds(2))));
  }

  @Test
  void aDumpHasHeldTuplesButNeitherUncommittedNorDeadOnes() throws InterruptedException {
    space.writeAll(jobs(3));
    claimJob(LAPSING.withAttempts(1)).abort();
    taking(JOB);
    writing(job(3));

    assertThat(other.admin().dump()).containsExactly(Write.of(job(1)), Write.of(job(2)));
  }

  @Test
  void aDumpCanBeLoadedAlthoughAHeldTupleHasOutlivedItsTime() {
    space.write(job(0), PLAIN.withTtl(ofSeconds(1)));
    space.write(job(1));
    taking(JOB);
    advance(ofSeconds(2));
    Space copy = host.open("copy");

    copy.writeBatch(other.admin().dump());

    advance(ofMillis(1));
    assertThat(copy.readAll(JOB)).containsExactly(job(1));
  }

  @Test
  void clearRemovesAvailableAndDelayedMatchesThatNobodyHasLocked() {
    space.writeAll(jobs(3));
    space.write(done(1));
    space.write(job(3), PLAIN.withDelay(ofSeconds(1)));
    Transaction taker = taking(JOB);
    Transaction reader = reading(JOB);
    Transaction writer = writing(job(4));

    assertThat(other.clear(JOB)).isEqualTo(2);

    taker.abort();
    reader.commit();
    writer.commit();
    advance(ofSeconds(1));
    assertThat(contents()).containsExactly(job(0), job(1), done(1), job(4));
  }

  @Test
  void spacesKeepTheirTuplesApartAndAreListedByName() {
    Space zoo = host.open("zoo");
    Space attic = host.open("attic");
    blocked(() -> space.take(JOB));

    List<Lease> leases = zoo.writeAll(jobs(2));
    Lease lease = attic.write(job(0));

    assertThat(leases).map(Lease::id).doesNotContain(lease.id());
    assertThat(space.admin().spaces())
        .map(row -> row.name() + " " + row.available() + " " + row.waiters())
        .containsExactly("attic 1 0", "main 0 1", "zoo 2 0");
  }

  @Test
  void aLeaseDoesNotReachIntoAnotherSpace() {
    long id = space.write(job(1)).id();

    assertThat(host.open("neighbour").lease(id).cancel()).isFalse();
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aBadNameIsAnError() {
    assertThat(host.open("Az09._-" + "x".repeat(121)).count(JOB)).isZero();

    for (String name : List.of("x".repeat(129), "a:b", "a/b")) {
      assertThatIllegalArgumentException().isThrownBy(() -> host.open(name));
    }
  }

  @Test
  void droppingASpaceFailsItsCallsLosesItsTransactionsAndFreesItsMemory() {
    Space neighbour = host.open("neighbour");
    space.writeAll(jobs(3));
    space.write(job(3), PLAIN.withDelay(ofSeconds(1)).asEphemeral());
    Transaction holder = taking(JOB);
    Call<Tuple> take = blocked(() -> space.take(DONE));

    assertThat(neighbour.admin().drop(NAME)).isTrue();

    assertThat(take.failure()).isInstanceOf(SpaceClosedException.class);
    assertThat(neighbour.admin().drop(NAME)).isFalse();
    assertThat(neighbour.admin().spaces()).map(Status.Summary::name).doesNotContain(NAME);
    assertThatThrownBy(holder::commit).isInstanceOf(TransactionLostException.class);
    advance(ofSeconds(1));
    assertThat(neighbour.admin().status().memoryUsed()).isZero();
  }

  @Test
  void aDroppedSpaceComesIntoBeingAgainOnItsNextUse() {
    Lease old = space.write(job(1));
    other.admin().drop(NAME);

    space.write(job(2));

    assertThat(old.cancel()).isFalse();
    assertThat(contents()).containsExactly(job(2));
    assertThat(host.open(NAME).readAll(JOB)).containsExactly(job(2));
  }
}
