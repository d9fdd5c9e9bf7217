package dev.dengon.patterns;

import dev.dengon.Space;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/** Gives a test any number of clients of one space. */
abstract class Clients {
  interface Script<T> {
    T run(Space client, int index) throws Exception;
  }

  /** A call on a thread of its own. */
  record Background<T>(Thread thread, FutureTask<T> result) {
    static <T> Background<T> start(Callable<T> call) {
      FutureTask<T> result = new FutureTask<>(call);
      return new Background<>(Thread.startVirtualThread(result), result);
    }
  }

  private final String url = "mem:" + UUID.randomUUID();
  final Space space = newClient();

  @AfterEach
  void closeSpace() {
    space.close();
  }

  Space newClient() {
    return Space.open(url);
  }

  /** Runs the script in several clients at once, and returns their results. */
  <T> List<T> inClients(int clients, Script<T> script) throws Exception {
    CountDownLatch ready = new CountDownLatch(clients);
    List<Background<T>> running = new ArrayList<>();
    for (int i = 0; i < clients; i++) {
      int index = i;
      running.add(
          Background.start(
              () -> {
                try (Space client = newClient()) {
                  ready.countDown();
                  ready.await();
                  return script.run(client, index);
                }
              }));
    }
    List<T> results = new ArrayList<>();
    for (Background<T> client : running) {
      results.add(client.result().get());
    }
    return results;
  }

  void awaitWaiters(int count) {
    eventually(() -> space.admin().status().summary().waiters() == count);
  }

  static void eventually(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .until(condition);
  }

  static List<Long> upTo(long end) {
    return java.util.stream.LongStream.range(0, end).boxed().toList();
  }
}
