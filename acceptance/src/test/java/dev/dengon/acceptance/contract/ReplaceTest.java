package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Lease;
import dev.dengon.Limits.Limit;
import dev.dengon.Replacement;
import dev.dengon.SpaceFullException;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReplaceTest extends Contract {
  @Test
  void writesWhenThereIsNothingToReplace() throws InterruptedException {
    Replacement replacement = space.replace(JOB, job(1));

    assertThat(replacement.previous()).isEmpty();
    assertThat(contents()).containsExactly(job(1));
    assertThat(replacement.lease().cancel()).isTrue();
  }

  @Test
  void removesTheFirstMatchOnly() throws InterruptedException {
    List<Lease> leases = space.writeAll(jobs(2));

    assertThat(other.replace(JOB, job(2)).previous()).contains(job(0));

    assertThat(contents()).containsExactly(job(1), job(2));
    assertThat(leases.getFirst().cancel()).isFalse();
  }

  @Test
  void replacesADelayedMatch() throws InterruptedException {
    space.write(job(1), PLAIN.withDelay(ofSeconds(1)));

    assertThat(space.replace(JOB, job(2), PLAIN.withDelay(ofSeconds(2))).previous())
        .contains(job(1));

    advance(ofSeconds(1));
    assertThat(contents()).isEmpty();
    advance(ofSeconds(1));
    assertThat(contents()).containsExactly(job(2));
  }

  @Test
  void waitsWhileTheMatchIsLockedAndNeverLeavesTwo() throws InterruptedException {
    space.write(job(0));
    Transaction updater = taking(JOB);
    updater.write(job(1));
    Call<Replacement> replace = blocked(() -> other.replace(JOB, job(2)));
    updater.commit();
    assertThat(replace.result().previous()).contains(job(1));

    Transaction reader = reading(JOB);
    replace = blocked(() -> other.replace(JOB, job(3)));
    reader.abort();
    assertThat(replace.result().previous()).contains(job(2));

    Transaction taker = taking(JOB);
    replace = blocked(() -> other.replace(JOB, job(4)));
    taker.commit();
    assertThat(replace.result().previous()).isEmpty();
    assertThat(other.take(JOB)).isEqualTo(job(4));

    Transaction writer = writing(job(5));
    replace = blocked(() -> other.replace(JOB, job(6)));
    writer.commit();
    assertThat(replace.result().previous()).contains(job(5));
    assertThat(contents()).containsExactly(job(6));
  }

  @Test
  void anInterruptedReplaceWritesNothing() {
    space.write(job(0));
    Transaction holder = taking(JOB);
    Call<Replacement> replace = blocked(() -> other.replace(JOB, job(1)));

    replace.interrupt();

    assertThat(replace.failure()).isInstanceOf(InterruptedException.class);
    holder.abort();
    assertThat(contents()).containsExactly(job(0));
  }

  @Test
  void aRefusedReplaceKeepsTheOldTuple() throws IOException {
    limit(Limit.MEMORY, 10_000);
    space.write(job(0));

    assertThatThrownBy(() -> space.replace(JOB, Tuple.of(new byte[20_000], 1)))
        .isInstanceOf(SpaceFullException.class);

    assertThat(contents()).containsExactly(job(0));
  }

  @Test
  void anAbortUndoesAReplace() throws InterruptedException {
    space.write(job(0));
    space.write(job(1), PLAIN.withDelay(ofSeconds(1)));
    try (Transaction transaction = space.begin()) {
      assertThat(transaction.replace(JOB, done(0)).previous()).contains(job(0));
      assertThat(transaction.replace(JOB, done(1)).previous()).contains(job(1));
    }

    assertThat(contents()).containsExactly(job(0));
    advance(ofSeconds(1));
    assertThat(contents()).isEqualTo(jobs(2));
  }

  @Test
  void racersLeaveExactlyOneTuple() {
    List<Optional<Tuple>> previous =
        Call.inParallel(16, n -> (n < 8 ? space : other).replace(JOB, job(n)).previous());

    assertThat(contents()).hasSize(1);
    Jobs.assertEachOnce(
        Stream.concat(previous.stream().flatMap(Optional::stream), contents().stream()).toList(),
        16);
  }
}
