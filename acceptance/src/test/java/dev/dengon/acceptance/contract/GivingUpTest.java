package dev.dengon.acceptance.contract;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Output;
import dev.dengon.Status;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GivingUpTest extends Contract {
  @Test
  void anInterruptedCallOfAnyKindChangesNothing() {
    List<Callable<?>> calls =
        List.of(
            () -> space.read(JOB),
            () -> space.read(JOB, LONG),
            () -> space.take(JOB),
            () -> space.take(JOB, LONG),
            () -> space.takeAll(JOB, 5, LONG),
            () -> space.claim(JOB),
            () -> space.claim(LONG, JOB),
            () -> space.exchange(List.of(Input.take(JOB)), List.of(Output.of("done", 1))));

    for (Callable<?> body : calls) {
      Call<?> call = blocked(body);
      call.interrupt();
      assertThat(call.failure()).isInstanceOf(InterruptedException.class);
      assertThat(summary().waiters()).isZero();
    }

    space.write(job(1));
    assertThat(contents()).containsExactly(job(1));
    assertThat(summary().transactions()).isZero();
  }

  @Test
  void aTransactionOutlivesAnInterruptedCall() {
    Transaction transaction = space.begin();
    transaction.write(done(1));
    Call<Tuple> take = blocked(() -> transaction.take(JOB));

    take.interrupt();

    assertThat(take.failure()).isInstanceOf(InterruptedException.class);
    other.write(job(1));
    transaction.commit();
    assertThat(contents()).containsExactlyInAnyOrder(job(1), done(1));
  }

  @Test
  void callsThatDoNotWaitWorkOnAnInterruptedThreadAndKeepItsFlag() {
    for (int thread = 0; thread < 2; thread++) {
      Call<Optional<Tuple>> call =
          Call.startOnEitherThread(
              thread,
              () -> {
                Thread.currentThread().interrupt();
                space.write(job(1));
                taking(JOB).abort();
                writing(done(1)).commit();
                return space.tryTake(JOB);
              });

      assertThat(call.result()).contains(job(1));
      assertThat(call.endedInterrupted()).isTrue();
    }
    assertThat(contents()).containsExactly(done(1), done(1));
  }

  @Test
  void anInterruptThatRacesWithAGrantLosesNeitherTupleNorInterrupt() {
    for (int round = 0; round < 200; round++) {
      Semaphore sent = new Semaphore(0);
      Call<Tuple> take =
          blocked(
              () -> {
                Tuple tuple = space.take(JOB);
                sent.acquireUninterruptibly();
                return tuple;
              });

      CompletableFuture<Lease> write = other.async().write(job(round));
      take.interrupt();
      sent.release();
      Call.resultOf(write);

      if (take.failed()) {
        assertThat(take.failure()).isInstanceOf(InterruptedException.class);
        assertThat(other.tryTake(JOB)).contains(job(round));
      } else {
        assertThat(take.result()).isEqualTo(job(round));
        assertThat(take.endedInterrupted()).isTrue();
      }
      assertThat(contents()).isEmpty();
    }
  }

  @Test
  void platformAndVirtualThreadsShareAClientUnderRandomInterruptsAndTimeouts() throws IOException {
    useRealTime();
    int count = 3_000;
    Queue<Tuple> received = new ConcurrentLinkedQueue<>();
    AtomicBoolean finished = new AtomicBoolean();
    List<Call<Boolean>> takers =
        IntStream.range(0, 24)
            .mapToObj(n -> Call.startOnEitherThread(n, () -> keepTaking(n, received, finished)))
            .toList();

    Random random = new Random(1);
    for (Tuple job : jobs(count)) {
      takers.get(random.nextInt(takers.size())).interrupt();
      space.write(job);
      takers.get(random.nextInt(takers.size())).interrupt();
    }
    await(() -> summary().available() + summary().held() == 0);
    finished.set(true);
    takers.forEach(Call::interrupt);
    takers.forEach(Call::result);

    Jobs.assertEachOnce(received, count);
    assertThat(summary()).isEqualTo(new Status.Summary(NAME, 0, 0, 0, 0, 0, 0, 0));
  }

  private boolean keepTaking(int seed, Queue<Tuple> received, AtomicBoolean finished) {
    Random random = new Random(seed);
    while (!finished.get()) {
      Duration brief = ofNanos(random.nextInt(20_000_000));
      try {
        switch (random.nextInt(5)) {
          case 0 -> received.add(space.take(JOB));
          case 1 -> space.take(JOB, brief).ifPresent(received::add);
          case 2 -> received.addAll(space.takeAll(JOB, 3, brief));
          case 3 -> received.addAll(space.exchange(List.of(Input.take(JOB)), List.of()));
          default -> {
            Claim claim = space.claim(JOB);
            claim.commit();
            received.add(claim.tuple());
          }
        }
      } catch (InterruptedException expected) {
        // Giving up is the point: the next round shows whether anything was lost.
      }
    }
    return true;
  }
}
