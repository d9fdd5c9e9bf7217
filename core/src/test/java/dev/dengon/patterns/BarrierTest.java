package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BarrierTest extends Clients {
  @Test
  void nobodyLeavesARoundBeforeAllHaveArrived() throws Exception {
    AtomicInteger arrived = new AtomicInteger();
    List<List<Long>> rounds =
        inClients(
            5,
            (client, _) -> {
              Barrier barrier = Barrier.open(client, "b", 5);
              List<Long> passed = new ArrayList<>();
              for (int round = 1; round <= 100; round++) {
                arrived.incrementAndGet();
                passed.add(barrier.await());
                assertThat(arrived.get()).isBetween(5 * round, 5 * round + 4);
              }
              return passed;
            });

    assertThat(rounds).containsOnly(upTo(100));
  }

  @Test
  void partiesThatKeepTimingOutStillPassEachRoundTogether() throws Exception {
    List<List<Long>> rounds =
        inClients(
            3,
            (client, index) -> {
              Barrier barrier = Barrier.open(client, "b", 3);
              List<Long> passed = new ArrayList<>();
              while (passed.size() < 50) {
                barrier.await(Duration.ofMillis(index + 1)).ifPresent(passed::add);
              }
              return passed;
            });

    assertThat(rounds).containsOnly(upTo(50));
  }

  @Test
  void anInterruptOrATimeoutTakesTheArrivalBack() throws Exception {
    Barrier barrier = Barrier.open(space, "b", 2);
    var party = Background.start(barrier::await);
    awaitWaiters(1);
    party.thread().interrupt();

    assertThatThrownBy(party.result()::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(barrier.await(Duration.ZERO)).isEmpty();
    assertThat(barrier.waiting()).isZero();
  }

  @Test
  void aPartyThatGoesAfterArrivingHoldsUpNobody() throws Exception {
    try (Space client = newClient()) {
      var _ = Background.start(Barrier.open(client, "b", 2)::await);
      awaitWaiters(1);
    }

    assertThat(Barrier.open(space, "b", 2).await()).isZero();
  }

  @Test
  void anotherNumberOfPartiesIsRefused() throws Exception {
    Barrier.open(space, "b", 2);

    assertThatThrownBy(() -> Barrier.open(space, "b", 3)).hasMessageContaining("for 2 parties");
  }
}
