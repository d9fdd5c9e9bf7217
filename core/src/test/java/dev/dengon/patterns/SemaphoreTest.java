package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SemaphoreTest extends Clients {
  @Test
  void clientsThatCreateItAtOnceShareItsPermits() throws Exception {
    AtomicInteger holders = new AtomicInteger();
    List<Integer> peaks =
        inClients(
            8,
            (client, _) -> {
              int peak = 0;
              for (int i = 0; i < 50; i++) {
                try (var _ = Semaphore.open(client, "s", 3).acquire()) {
                  peak = Math.max(peak, holders.incrementAndGet());
                  Thread.sleep(1);
                  holders.decrementAndGet();
                }
              }
              return peak;
            });

    assertThat(peaks).allMatch(peak -> peak <= 3);
    assertThat(Semaphore.open(space, "s", 3).available()).isEqualTo(3);
  }

  @Test
  void aPermitComesBackWhenItsHolderGoes() throws Exception {
    Semaphore semaphore = Semaphore.open(space, "s", 1);
    long firstFence;
    try (Space holder = newClient()) {
      firstFence = Semaphore.open(holder, "s", 1).acquire().fence();
      assertThat(semaphore.acquire(Duration.ZERO)).isEmpty();
    }

    assertThat(semaphore.acquire().fence()).isGreaterThan(firstFence);
  }

  @Test
  void closingAPermitTwiceReturnsOne() throws Exception {
    Semaphore semaphore = Semaphore.open(space, "s", 1);
    Semaphore.Permit permit = semaphore.acquire();
    permit.close();
    permit.close();

    assertThat(semaphore.available()).isEqualTo(1);
  }

  @Test
  void theNextOpenerFinishesWhatADeadCreatorBegan() throws Exception {
    space.write(Tuple.of("semaphore", "s", 2, "ordered"));

    assertThat(Semaphore.open(space, "s", 2).available()).isEqualTo(2);
  }

  @Test
  void anotherNumberOfPermitsIsRefused() throws Exception {
    Semaphore.open(space, "s", 2);

    assertThatThrownBy(() -> Semaphore.open(space, "s", 3)).hasMessageContaining("has 2 permits");
    assertThatThrownBy(() -> Semaphore.open(space, "t", 0)).hasMessageContaining("but got 0");
  }
}
