package dev.dengon.examples;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs the processes of an example, each on a virtual thread. */
final class Parallel {
  /** What the process with this index does. */
  interface Body {
    void run(int index) throws InterruptedException;
  }

  private Parallel() {}

  /** Waits for all the processes. If one fails, the others are interrupted. */
  static void run(int processes, Body body) throws InterruptedException {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var finished = new ExecutorCompletionService<Integer>(threads);
      for (int i = 0; i < processes; i++) {
        int index = i;
        var _ =
            finished.submit(
                () -> {
                  body.run(index);
                  return index;
                });
      }
      try {
        for (int i = 0; i < processes; i++) {
          join(finished.take());
        }
      } finally {
        threads.shutdownNow();
      }
    }
  }

  /** Waits for a process, and throws what it threw. */
  static void join(Future<?> process) throws InterruptedException {
    try {
      process.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
