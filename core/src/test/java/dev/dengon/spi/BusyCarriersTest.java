package dev.dengon.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Leases are looked after while virtual threads that never block hold every carrier. */
class BusyCarriersTest {
  private static final int CARRIERS = Runtime.getRuntime().availableProcessors();
  private static final List<Input> JOB = List.of(Input.take(Template.of("job")));

  private volatile boolean over;

  @AfterEach
  void freeCarriers() {
    over = true;
  }

  /** Returns once each carrier has a thread that has done the first step and now spins. */
  private void occupyCarriers(int threads, Runnable firstStep) throws InterruptedException {
    CountDownLatch spinning = new CountDownLatch(CARRIERS);
    for (int i = 0; i < threads; i++) {
      Thread.startVirtualThread(
          () -> {
            firstStep.run();
            spinning.countDown();
            while (!over) {
              Thread.onSpinWait();
            }
          });
    }
    spinning.await();
  }

  @Test
  void aClaimIsRenewedBeforeItsHolderGetsToRun() throws Exception {
    HandAnswered server = new HandAnswered(new LinkedTransferQueue<>());
    ClaimOptions options = ClaimOptions.DEFAULT.withLease(Duration.ofMillis(30));
    Thread.startVirtualThread(
        () -> {
          try {
            new BackedSpace(server).claim(JOB, options).close();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
        });
    Call claim = server.calls.take();
    occupyCarriers(CARRIERS, () -> {});

    claim.receive(new Reply.Claimed(7, 1, List.of(Tuple.of("job"))));

    Call renewal = server.calls.poll(30, TimeUnit.SECONDS);
    assertThat(renewal).isNotNull();
    assertThat(renewal.command).isInstanceOf(Command.KeepAlive.class);
    assertThat(renewal.transaction).isEqualTo(7);
    over = true;
    server.calls.take().receive(Reply.NONE);
  }

  @Test
  void aHolderHearsOfItsDeadline() throws Exception {
    occupyCarriers(CARRIERS, () -> {});
    try (Space space = Space.open("mem:")) {
      space.write(Tuple.of("job"));
      Claim claim = space.claim(JOB, ClaimOptions.DEFAULT.withDeadline(Duration.ofMillis(10)));
      CountDownLatch told = new CountDownLatch(1);

      claim.onLost(told::countDown);

      assertThat(told.await(30, TimeUnit.SECONDS)).isTrue();
    }
  }

  @Test
  void alarmsRingThoughTheBusyThreadsCompetedToSetThem() throws Exception {
    Clock clock = Clock.system();
    occupyCarriers(
        4 * CARRIERS,
        () -> {
          for (int i = 0; i < 20_000; i++) {
            clock.at(clock.now() + TimeUnit.HOURS.toNanos(1), () -> {}).cancel();
          }
        });
    BlockingQueue<String> rung = new LinkedTransferQueue<>();

    clock.at(clock.now() + TimeUnit.HOURS.toNanos(1), () -> rung.add("late")).cancel();
    clock.at(clock.now() + 1_000_000, () -> rung.add("due"));

    assertThat(rung.poll(30, TimeUnit.SECONDS)).isEqualTo("due");
  }

  /** Stands in for a server, whose replies the test gives. */
  private record HandAnswered(BlockingQueue<Call> calls) implements Backend {
    @Override
    public void submit(Call call) {
      calls.add(call);
    }

    @Override
    public boolean submitAndWait(Call call) {
      submit(call);
      return call.park();
    }

    @Override
    public void withdraw(Call call) {}

    @Override
    public boolean needsRenewals() {
      return true;
    }

    @Override
    public Clock clock() {
      return Clock.system();
    }

    @Override
    public void close() {}
  }
}
