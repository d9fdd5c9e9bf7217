package dev.dengon.acceptance.contract;

import static dev.dengon.Match.bind;
import static dev.dengon.Match.has;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinsTest extends Contract {
  private static final Template ORDER = Template.of("order", bind("id"));
  private static final Template PAYMENT = Template.of("payment", bind("id"));

  private static Tuple order(Object id) {
    return Tuple.of("order", id);
  }

  private static Tuple payment(Object id) {
    return Tuple.of("payment", id);
  }

  @Test
  void aJoinWaitsForTuplesWhoseVariablesAgreeAndHoldsNothingMeanwhile() {
    Call<Claim> join = blocked(() -> space.claim(ORDER, PAYMENT));

    other.writeAll(List.of(order(1), payment(2), order(3)));
    assertThat(other.tryTake(ORDER)).contains(order(1));
    other.write(payment(1));
    assertThat(summary().waiters()).isOne();
    other.write(order(2));

    Claim claim = join.result();
    assertThat(claim.tuples()).containsExactly(order(2), payment(2));
    claim.write(Tuple.of("shipment", claim.get("id")));
    claim.commit();
    assertThat(contents()).containsExactly(order(3), payment(1), Tuple.of("shipment", 2));
  }

  @Test
  void variablesJoinOnAnyValueAndFromInsideMaps() throws InterruptedException {
    for (Object id : Arrays.asList(null, 2.5, List.of(1), Map.of("a", 1), new byte[] {1})) {
      space.write(order(id));
      space.write(Tuple.of(Map.of("for", "someone else")));
      space.write(Tuple.of(Collections.singletonMap("for", id)));

      Claim claim =
          space.claim(Duration.ZERO, Template.of(has("for", bind("id"))), ORDER).orElseThrow();

      assertThat(claim.get("id")).isEqualTo(order(id).get(1));
      claim.commit();
    }
  }

  @Test
  void anUnknownVariableOrNoInputIsAnError() throws InterruptedException {
    space.write(order(1));
    Claim claim = space.claim(ORDER);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> claim.get("di"))
        .withMessageContaining("di");
    assertThatIllegalArgumentException().isThrownBy(() -> space.claim(Duration.ZERO));
  }

  @Test
  void inputsGetDistinctTuples() {
    space.write(job(1));
    Call<Claim> join =
        blocked(() -> space.claim(List.of(Input.read(JOB), Input.read(JOB)), ClaimOptions.DEFAULT));

    other.write(job(1));

    assertThat(join.result().tuples()).containsExactly(job(1), job(1));
  }

  @Test
  void aJoinTakesTheCombinationThatIsFirstInputByInput() throws InterruptedException {
    space.writeAll(List.of(order(0), order(1), order(2), payment(2), payment(1), payment(3)));

    try (Claim claim = space.claim(ORDER, PAYMENT)) {
      assertThat(claim.get("id")).isEqualTo(1L);
    }
    try (Claim claim = space.claim(PAYMENT, ORDER)) {
      assertThat(claim.get("id")).isEqualTo(2L);
    }
    space.write(order(3), PLAIN.withPriority(1));
    assertThat(space.claim(ORDER, PAYMENT).get("id")).isEqualTo(3L);
  }

  @Test
  void anEarlyInputGivesUpATupleThatALaterOneNeeds() throws InterruptedException {
    space.writeAll(jobs(2));

    assertThat(space.claim(Duration.ZERO, JOB, Template.exactly(job(0))).orElseThrow().tuples())
        .containsExactly(job(1), job(0));
  }

  @Test
  void aWriteGoesToTheLongestWaiterThatCanComplete() {
    Call<Claim> incomplete = blocked(() -> space.claim(ORDER, Template.of("never")));
    Call<Claim> complete = blocked(() -> space.claim(PAYMENT, ORDER));
    Call<Tuple> younger = blocked(() -> space.take(ORDER));
    other.write(payment(1));

    other.write(order(1));
    other.write(order(2));

    assertThat(complete.result().get("id")).isEqualTo(1L);
    assertThat(younger.result()).isEqualTo(order(2));
    assertThat(incomplete.isDone()).isFalse();
  }

  @Test
  void anAbortACommitOrADueDelayCompletesAJoin() {
    space.writeAll(List.of(order(1), order(2), order(3), payment(1)));
    Transaction aborting = taking(PAYMENT);
    Transaction committing = writing(payment(2));
    space.write(payment(3), PLAIN.withDelay(ofSeconds(1)));
    var joins =
        IntStream.range(0, 3).mapToObj(_ -> blocked(() -> other.claim(ORDER, PAYMENT))).toList();

    aborting.abort();
    committing.commit();
    advance(ofSeconds(1));

    assertThat(joins).map(join -> join.result().get("id")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void anInputThatIsOnlyReadIsSharedLockedAndLeftInPlace() throws InterruptedException {
    Template config = Template.of("config");
    List<Input> inputs = List.of(Input.take(JOB), Input.read(config));
    space.writeAll(jobs(2));
    Call<Claim> first = blocked(() -> space.claim(inputs, ClaimOptions.DEFAULT));
    Call<Claim> second = blocked(() -> other.claim(inputs, ClaimOptions.DEFAULT));

    space.write(Tuple.of("config"));

    first.result().commit();
    assertThat(other.tryTake(config)).isEmpty();
    second.result().commit();
    assertThat(other.take(config)).isEqualTo(Tuple.of("config"));
    assertThat(contents()).isEmpty();
  }

  @Test
  void commitAndNextMakesTheSameClaimIfItsInputsAreThere() throws InterruptedException {
    space.writeAll(List.of(order(1), payment(1), order(2), order(3)));
    Claim first = space.claim(List.of(Input.take(ORDER), Input.take(PAYMENT)), LAPSING);
    first.write(payment(2));

    Claim second = first.commitAndNext().orElseThrow();

    assertThat(second.get("id")).isEqualTo(2L);
    assertThat(second.fence()).isGreaterThan(first.fence());
    first.close();
    assertThat(second.commitAndNext()).isEmpty();
    assertThat(contents()).containsExactly(order(3));
    assertThat(summary().waiters() + summary().transactions()).isZero();
  }

  @Test
  void commitAndNextOfALostClaimClaimsNothing() throws InterruptedException {
    space.writeAll(jobs(2));
    Claim claim = claimJob(LAPSING);
    advance(ofSeconds(1));

    assertThatThrownBy(claim::commitAndNext).isInstanceOf(TransactionLostException.class);

    assertThat(contents()).isEqualTo(jobs(2));
  }

  @Test
  void fiveDiningPhilosophersNeverDeadlock() {
    IntStream.range(0, 5).forEach(fork -> space.write(Tuple.of("fork", fork)));

    Call.inParallel(
        5,
        seat -> {
          for (int meal = 0; meal < 50; meal++) {
            Claim forks =
                space.claim(Template.of("fork", seat), Template.of("fork", (seat + 1) % 5));
            forks.writeAll(forks.tuples());
            forks.write(done(seat * 50L + meal));
            forks.commit();
          }
          return true;
        });

    Jobs.assertEachOnce(other.takeAll(DONE), 250);
    Jobs.assertEachOnce(contents(), 5);
  }
}
