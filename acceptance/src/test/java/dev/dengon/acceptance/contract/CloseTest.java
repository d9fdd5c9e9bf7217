package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.Transaction;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CloseTest extends Contract {
  @Test
  void closingFailsThisClientsBlockedCallsAndNoOthers() {
    Call<Tuple> take = blocked(() -> space.take(JOB));
    Call<Claim> claim = blocked(() -> space.claim(JOB));
    CompletableFuture<Tuple> future = space.async().take(JOB);
    awaitWaiters(other, 3);
    Call<Tuple> survivor = blocked(() -> other.take(JOB));

    space.close();

    assertThat(List.of(take.failure(), claim.failure(), Call.failureOf(future)))
        .hasOnlyElementsOfType(SpaceClosedException.class);
    other.write(job(1));
    assertThat(survivor.result()).isEqualTo(job(1));
  }

  @Test
  void closingAbortsOpenTransactionsWithoutFeedingItsOwnWaiters() {
    space.write(job(1));
    Transaction holder = taking(JOB);
    writing(done(1));
    Call<Tuple> own = blocked(() -> space.take(JOB));

    space.close();

    assertThat(own.failure()).isInstanceOf(SpaceClosedException.class);
    assertThat(contents()).containsExactly(job(1));
    assertThatThrownBy(holder::commit)
        .isInstanceOfAny(SpaceClosedException.class, TransactionLostException.class);
    holder.close();
  }

  @Test
  void aClosedClientRefusesCallsAndMayBeClosedAgain() {
    Lease lease = space.write(job(1));
    space.close();
    space.close();

    for (Callable<?> call :
        List.<Callable<?>>of(
            () -> space.write(job(2)),
            () -> space.take(JOB),
            () -> space.tryTake(JOB),
            () -> space.count(JOB),
            () -> space.claim(JOB),
            () -> space.clear(JOB),
            () -> space.admin().status(),
            () -> taking(JOB),
            lease::cancel)) {
      assertThatThrownBy(call::call).isInstanceOf(SpaceClosedException.class);
    }
    assertThat(Call.failureOf(space.async().take(JOB))).isInstanceOf(SpaceClosedException.class);
    assertThat(contents()).containsExactly(job(1));
  }

  @Test
  void pipelinedWritesMadeBeforeTheCloseTakeEffect() {
    var writes = jobs(1_000).stream().map(space.async()::write).toList();

    space.close();

    writes.forEach(Call::resultOf);
    assertThat(contents()).isEqualTo(jobs(1_000));
  }

  @Test
  void aCloseThatRacesWithGrantsLosesNoTuple() {
    for (int round = 0; round < 20; round++) {
      Space leaver = host.open(NAME);
      var takes = jobs(20).stream().map(_ -> Call.start(() -> leaver.take(JOB))).toList();
      awaitWaiters(other, 20);

      Call<?> writer = Call.start(() -> jobs(20).stream().map(other::write).toList());
      leaver.close();
      writer.result();

      List<Tuple> all = new ArrayList<>(other.takeAll(JOB));
      takes.stream().filter(take -> !take.failed()).forEach(take -> all.add(take.result()));
      Jobs.assertEachOnce(all, 20);
    }
  }
}
