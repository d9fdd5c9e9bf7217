package dev.dengon.benchmarks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** One stretch of measured time. It is used once. */
public final class Window {
  /** How long past its end a window waits before it takes the threads for stuck. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  private final Duration length;
  private final List<ProcessHandle> charged = new ArrayList<>(List.of(ProcessHandle.current()));
  private volatile boolean open = true;

  public Window(Duration length) {
    this.length = length;
  }

  /** Counts the CPU time of a server too. */
  public void charge(Child server) {
    charged.addAll(server.processes());
  }

  /** Returns whether loops should go on. */
  public boolean isOpen() {
    return open;
  }

  /** Runs one loop on a platform thread. */
  public Sample time(Callable<Long> loop) throws InterruptedException, ExecutionException {
    return time(Thread.ofPlatform().factory(), List.of(loop));
  }

  /**
   * Runs each loop on a thread of its own; a loop returns how many operations it did. The clock
   * runs from when all threads are ready until the last loop returns, so work that is put off until
   * after the window closes is paid for.
   */
  public Sample time(ThreadFactory threads, List<Callable<Long>> loops)
      throws InterruptedException, ExecutionException {
    ExecutorService executor = Executors.newThreadPerTaskExecutor(threads);
    try {
      var finished = new ExecutorCompletionService<Long>(executor);
      var ready = new CountDownLatch(loops.size());
      var go = new CountDownLatch(1);
      for (Callable<Long> loop : loops) {
        var _ =
            finished.submit(
                () -> {
                  ready.countDown();
                  go.await();
                  return loop.call();
                });
      }
      ready.await();
      long cpuBefore = cpuNanos();
      long start = System.nanoTime();
      go.countDown();
      long operations = 0;
      for (int i = 0; i < loops.size(); i++) {
        operations += nextFinished(finished, start + length.toNanos()).get();
      }
      return new Sample(operations, System.nanoTime() - start, cpuNanos() - cpuBefore);
    } finally {
      open = false;
      executor.shutdownNow();
    }
  }

  private Future<Long> nextFinished(ExecutorCompletionService<Long> finished, long closesAt)
      throws InterruptedException {
    Future<Long> next = finished.poll(closesAt - System.nanoTime(), TimeUnit.NANOSECONDS);
    if (next == null) {
      open = false;
      next = finished.poll(GRACE.toNanos(), TimeUnit.NANOSECONDS);
    }
    if (next == null) {
      throw new IllegalStateException("still running " + GRACE.toSeconds() + " s after its window");
    }
    return next;
  }

  private long cpuNanos() {
    return charged.stream()
        .mapToLong(process -> process.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }
}
