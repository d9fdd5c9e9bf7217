package dev.dengon.acceptance.support;

import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Space;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** A call that runs on a thread of its own, so that a test can act while it is blocked. */
public final class Call<T> {
  private final CompletableFuture<T> outcome = new CompletableFuture<>();
  private final Thread thread;
  private volatile boolean endedInterrupted;

  private Call(Thread.Builder threads, Callable<T> body) {
    thread =
        threads.start(
            () -> {
              try {
                T result = body.call();
                endedInterrupted = Thread.interrupted();
                outcome.complete(result);
              } catch (Throwable e) {
                outcome.completeExceptionally(e);
              }
            });
  }

  public static <T> Call<T> start(Callable<T> body) {
    return new Call<>(Thread.ofVirtual(), body);
  }

  /** Runs on a platform thread for an even number, and a virtual one for an odd. */
  public static <T> Call<T> startOnEitherThread(int number, Callable<T> body) {
    return new Call<>(number % 2 == 0 ? Thread.ofPlatform().daemon() : Thread.ofVirtual(), body);
  }

  /** Starts a call, and returns once {@code observer} sees it wait. */
  public static <T> Call<T> blockedIn(Space observer, Callable<T> body) {
    long before = observer.admin().status().summary().waiters();
    Call<T> call = start(body);
    await(() -> call.isDone() || observer.admin().status().summary().waiters() > before);
    assertThat(call.outcome).as("a call that should wait").isNotDone();
    return call;
  }

  /** Runs numbered calls side by side, and returns their results in order. */
  public static <T> List<T> inParallel(int count, Numbered<T> body) {
    return IntStream.range(0, count)
        .mapToObj(number -> startOnEitherThread(number, () -> body.call(number)))
        .toList()
        .stream()
        .map(Call::result)
        .toList();
  }

  /** One of several calls. */
  public interface Numbered<T> {
    T call(int number) throws Exception;
  }

  /** Waits for a future's value; a failure or a hang fails the test. */
  public static <T> T resultOf(Future<T> future) {
    try {
      return future.get(PATIENCE.toSeconds(), SECONDS);
    } catch (ExecutionException e) {
      throw new AssertionError("the call failed: " + e.getCause(), e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError("the call did not end", e);
    }
  }

  /** Waits for a future to fail, and returns the cause. */
  public static Throwable failureOf(Future<?> future) {
    try {
      throw new AssertionError(
          "the call should have failed, but gave " + future.get(PATIENCE.toSeconds(), SECONDS));
    } catch (ExecutionException e) {
      return e.getCause();
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError("the call did not end", e);
    }
  }

  public T result() {
    return resultOf(outcome);
  }

  public Throwable failure() {
    return failureOf(outcome);
  }

  /** Waits for the end, and returns whether the call threw. */
  public boolean failed() {
    return resultOf(outcome.handle((_, failure) -> failure != null));
  }

  public boolean isDone() {
    return outcome.isDone();
  }

  public void interrupt() {
    thread.interrupt();
  }

  /** Interrupts, and returns once the call has taken note and waits again, or has ended. */
  public void interruptAndSettle() {
    thread.interrupt();
    await(
        () -> isDone() || (!thread.isInterrupted() && thread.getState() != Thread.State.RUNNABLE));
  }

  /** Returns whether the call returned with its thread's interrupt flag set. */
  public boolean endedInterrupted() {
    return endedInterrupted;
  }
}
