package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Lease;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchesTest extends Contract {
  @Test
  void aBatchIsWrittenInOrderWithALeaseForEachTuple() {
    List<Lease> leases = space.writeAll(jobs(3));

    assertThat(leases).map(Lease::id).hasSize(3).doesNotHaveDuplicates();
    assertThat(leases.get(1).cancel()).isTrue();
    assertThat(contents()).containsExactly(job(0), job(2));
  }

  @Test
  void anEmptyBatchDoesNothing() {
    assertThat(space.writeAll(List.of())).isEmpty();
    assertThat(contents()).isEmpty();
  }

  @Test
  void aBatchWithOneBadTupleWritesNoneAndWakesNobody() throws IOException {
    limit(Limit.FIELDS, 2);
    blocked(() -> other.take(JOB));

    assertThatThrownBy(() -> space.writeAll(List.of(job(1), job(2), Tuple.of(1, 2, 3))))
        .isInstanceOf(LimitException.class);

    assertThat(contents()).isEmpty();
    assertThat(summary().waiters()).isOne();
  }

  @Test
  void eachWriteOfABatchHasItsOwnOptions() {
    space.writeBatch(
        List.of(
            new Write(job(0), PLAIN.withTtl(ofSeconds(1))),
            new Write(job(1), PLAIN.withDelay(ofSeconds(1))),
            new Write(job(2), PLAIN.withPriority(1))));

    assertThat(contents()).containsExactly(job(2), job(0));
    advance(ofSeconds(1));
    assertThat(contents()).containsExactly(job(2), job(1));
  }

  @Test
  void aLimitBoundsWhatIsReadOrTaken() {
    space.writeAll(jobs(5));

    assertThat(other.readAll(JOB, 2)).isEqualTo(jobs(2));
    assertThat(other.takeAll(JOB, 3)).isEqualTo(jobs(3));
    assertThat(other.takeAll(JOB, 3)).containsExactly(job(3), job(4));
    assertThat(other.takeAll(JOB)).isEmpty();
  }

  @Test
  void aNegativeLimitIsAnErrorAndTakesNothing() {
    space.write(job(1));

    assertThatIllegalArgumentException().isThrownBy(() -> space.takeAll(JOB, -1));
    assertThatIllegalArgumentException().isThrownBy(() -> space.readAll(JOB, -1));
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void aTimedBatchTakeWaitsOnlyForTheFirstMatch() {
    Call<List<Tuple>> take = blocked(() -> space.takeAll(JOB, 3, LONG));
    other.write(job(0));
    assertThat(take.result()).containsExactly(job(0));

    take = blocked(() -> space.takeAll(JOB, 3, LONG));
    other.writeAll(jobs(4));
    assertThat(take.result()).isEqualTo(jobs(3));
    assertThat(contents()).containsExactly(job(3));
  }

  @Test
  void nobodySeesHalfABatch() {
    Call<Boolean> writer =
        Call.start(
            () -> {
              for (int i = 0; i < 300; i++) {
                space.writeAll(jobs(10));
                space.takeAll(JOB);
              }
              return true;
            });

    do {
      assertThat(other.count(JOB)).isIn(0L, 10L);
    } while (!writer.isDone());
    assertThat(writer.result()).isTrue();
  }
}
