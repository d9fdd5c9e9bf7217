package dev.dengon.patterns;

import dev.dengon.Claim;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.TransactionLostException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Threads that claim jobs and hand each to a handler. They wait out a lost server and a full space,
 * and stop when closed or when the space refuses for good.
 *
 * {@snippet :
 * try (Workers workers =
 *     Workers.start(
 *         space,
 *         Template.of("square", Long.class),
 *         WorkerOptions.DEFAULT.withConcurrency(4),
 *         job -> job.write(Tuple.of("squared", Math.pow(job.tuple().getLong(1), 2))))) {
 *   workers.await();
 * }
 * }
 */
public final class Workers implements AutoCloseable {
  /** Does one job. */
  @FunctionalInterface
  public interface Handler {
    /**
     * Returning commits the claim, unless the handler ended it. Throwing fails the attempt, and the
     * job comes back after a back-off. The thread is interrupted if the lease is lost.
     */
    void handle(Claim claim) throws Exception;
  }

  /** Hears of attempts that did not commit. */
  @FunctionalInterface
  public interface Listener {
    /**
     * Runs on the worker's thread once the claim has ended.
     *
     * @param error what the handler or the commit threw; a {@link TransactionLostException} if the
     *     lease was lost
     */
    void failed(Claim claim, Throwable error);
  }

  private final List<Worker> workers;
  private final AtomicReference<@Nullable Throwable> cause = new AtomicReference<>();

  private Workers(Space space, List<Input> inputs, WorkerOptions options, Handler handler) {
    workers =
        Stream.generate(() -> new Worker(space, inputs, options, handler, this::stopBecause))
            .limit(options.concurrency())
            .toList();
  }

  /** Starts workers that each take one tuple a job. */
  public static Workers start(Space space, Template job, WorkerOptions options, Handler handler) {
    return start(space, List.of(Input.take(job)), options, handler);
  }

  /** Starts workers whose jobs are joins. Attempts count against the first input. */
  public static Workers start(
      Space space, List<Input> inputs, WorkerOptions options, Handler handler) {
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("workers need at least one input");
    }
    Workers started = new Workers(space, List.copyOf(inputs), options, handler);
    try {
      started.workers.forEach(worker -> worker.thread().start());
    } catch (OutOfMemoryError noMoreThreads) {
      started.close();
      throw noMoreThreads;
    }
    return started;
  }

  /** Stops claiming, and returns without waiting for running jobs. */
  public void stop() {
    workers.forEach(Worker::stop);
  }

  /**
   * Blocks until the workers have stopped.
   *
   * @throws DengonException if that is what stopped them, as when their space was closed
   */
  public void await() throws InterruptedException {
    for (Worker worker : workers) {
      worker.thread().join();
    }
    Throwable stoppedBy = cause.get();
    if (stoppedBy instanceof RuntimeException exception) {
      throw exception;
    } else if (stoppedBy instanceof Error error) {
      throw error;
    }
  }

  /**
   * Stops claiming and waits for running jobs, keeping an interrupt for afterwards. Called by a
   * handler or listener, it does not wait.
   */
  @Override
  public void close() {
    stop();
    if (workers.stream().anyMatch(worker -> worker.thread().equals(Thread.currentThread()))) {
      return;
    }
    for (Worker worker : workers) {
      Uninterruptibly.call(
          () -> {
            worker.thread().join();
            return worker;
          });
    }
  }

  private void stopBecause(Throwable error) {
    cause.compareAndSet(null, error);
    stop();
  }
}
