package dev.dengon.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.benchmarks.channels.Channel;
import dev.dengon.benchmarks.channels.QueueChannel;
import dev.dengon.benchmarks.harness.Window;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TrafficTest {
  private final Window window = new Window(Duration.ofMillis(5));

  @Test
  void aTaskBagCountsEachTaskOnce() throws Exception {
    AtomicLong tasks = new AtomicLong();
    Channel counting =
        onEachPut(
            (queue, id) -> {
              tasks.addAndGet(id > 0 ? 1 : 0);
              queue.put(id);
            });
    assertThat(Traffic.taskBag(4, counting).run(window).operations())
        .isPositive()
        .isEqualTo(tasks.get());
  }

  @Test
  void aLostTaskFailsTheWindow() {
    Channel losing =
        onEachPut(
            (queue, id) -> {
              if (id != 7) {
                queue.put(id);
              }
            });
    assertThatThrownBy(() -> Traffic.taskBag(1, losing).run(window))
        .hasMessageContaining("sum of ids");
  }

  @Test
  void aFailingThreadEndsTheWindowThoughAnotherIsBlocked() {
    Channel garbling = onEachPut((queue, id) -> queue.put(id + 1));
    assertThatThrownBy(() -> Traffic.pingPong(new QueueChannel(), garbling).run(window))
        .hasMessageContaining("id returned");
  }

  private interface Put {
    void apply(Channel queue, long id) throws Exception;
  }

  private static Channel onEachPut(Put put) {
    Channel queue = new QueueChannel();
    return new Channel() {
      @Override
      public void put(long id) throws Exception {
        put.apply(queue, id);
      }

      @Override
      public long take() throws Exception {
        return queue.take();
      }

      @Override
      public void checkEmpty() throws Exception {
        queue.checkEmpty();
      }
    };
  }
}
