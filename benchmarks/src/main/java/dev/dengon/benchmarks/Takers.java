package dev.dengon.benchmarks;

import static dev.dengon.Match.any;
import static dev.dengon.benchmarks.harness.Target.timeAtMost;

import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Message;
import dev.dengon.benchmarks.channels.Payload;
import dev.dengon.benchmarks.channels.SpaceChannel;
import dev.dengon.benchmarks.harness.Bench;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Sample;
import dev.dengon.benchmarks.harness.Side;
import dev.dengon.benchmarks.harness.Verdict;
import dev.dengon.benchmarks.harness.Window;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Crowds of virtual threads, each blocked on a key of its own. */
final class Takers {
  private static final String FUTURES = "map of futures";

  private Takers() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload("memory", "wake-takers", "wake 100,000 takers on distinct keys", Takers::wake),
        new Workload("memory", "million-takers", "1M blocked takers in a 4 GiB heap", Takers::fit));
  }

  private static Verdict wake(Bench bench) throws Exception {
    int[] keys = Probes.shuffled(bench.settings().size(100_000));
    Function<Mailboxes, Contender> waking = boxes -> window -> new Crowd(boxes, keys).wake(window);
    return bench.compare(
        timeAtMost(1.25),
        List.of(
            new Side<>("Dengon", () -> waking.apply(new InSpace(Space.open("mem:")))),
            new Side<>(FUTURES, () -> waking.apply(new InFutures(new ConcurrentHashMap<>())))));
  }

  private static Verdict fit(Bench bench) throws Exception {
    int[] keys = Probes.shuffled(bench.settings().size(1_000_000));
    return bench.gauge(
        4096,
        "MiB of heap",
        List.of(
            new Side<>("Dengon", () -> mebibytes(new InSpace(Space.open("mem:")), keys)),
            new Side<>(FUTURES, () -> mebibytes(new InFutures(new ConcurrentHashMap<>()), keys))));
  }

  private static double mebibytes(Mailboxes boxes, int[] keys) throws Exception {
    Crowd crowd = new Crowd(boxes, keys);
    long used = Footprint.liveBytes();
    crowd.wake(new Window(Duration.ZERO));
    return used / (double) (1 << 20);
  }

  /** A taker for each key. Once it is constructed, all of them are parked. */
  private static final class Crowd {
    private final Mailboxes boxes;
    private final int[] keys;
    private final CountDownLatch served;

    Crowd(Mailboxes boxes, int[] keys) throws InterruptedException {
      this.boxes = boxes;
      this.keys = keys;
      this.served = new CountDownLatch(keys.length);
      List<Thread> takers =
          IntStream.range(0, keys.length)
              .mapToObj(key -> Thread.startVirtualThread(() -> await(key)))
              .toList();
      while (boxes.occupied() < keys.length
          || takers.stream().anyMatch(taker -> taker.getState() == Thread.State.RUNNABLE)) {
        Thread.sleep(10);
      }
    }

    /** Times from the first write until the last taker has its message. */
    Sample wake(Window window) throws InterruptedException, ExecutionException {
      Sample sample =
          window.time(
              () -> {
                for (int key : keys) {
                  boxes.put(key);
                }
                served.await();
                return (long) keys.length;
              });
      Check.equal(0, boxes.occupied(), "takers and messages left");
      return sample;
    }

    private void await(int key) {
      try {
        Check.equal(key, boxes.take(key), "key taken");
      } catch (InterruptedException | ExecutionException e) {
        throw new IllegalStateException(e);
      }
      served.countDown();
    }
  }

  private interface Mailboxes {
    void put(int key);

    long take(int key) throws InterruptedException, ExecutionException;

    /** Counts the keys that have a taker or a message. */
    long occupied();
  }

  private record InSpace(Space space) implements Mailboxes {
    @Override
    public void put(int key) {
      space.write(Tuple.of("reply", key, Payload.BYTES));
    }

    @Override
    public long take(int key) throws InterruptedException {
      return Payload.idOf(space.take(Template.of("reply", key, any())));
    }

    @Override
    public long occupied() {
      Status.Summary summary = SpaceChannel.summary(space);
      return summary.waiters() + summary.available();
    }
  }

  private record InFutures(Map<Integer, CompletableFuture<Message>> map) implements Mailboxes {
    @Override
    public void put(int key) {
      box(key).complete(new Message(key));
    }

    @Override
    public long take(int key) throws InterruptedException, ExecutionException {
      Message message = box(key).get();
      var _ = map.remove(key);
      return message.checkedId();
    }

    @Override
    public long occupied() {
      return map.size();
    }

    private CompletableFuture<Message> box(int key) {
      return map.computeIfAbsent(key, _ -> new CompletableFuture<>());
    }
  }
}
