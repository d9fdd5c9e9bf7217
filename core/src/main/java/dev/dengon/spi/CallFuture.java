package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * The future of one call. Completing it from outside, which is how {@code cancel} and {@code
 * orTimeout} work, succeeds only if the space confirms that the call had no effect.
 */
final class CallFuture<T> extends CompletableFuture<T> {
  private final Backend backend;
  private final Function<Reply, T> result;
  private final Call call;
  private final ReentrantLock withdrawal = new ReentrantLock();
  private final Thread starter = Thread.currentThread();
  private boolean starting = true;
  private volatile boolean withdrawn;

  private CallFuture(Backend backend, Command command, Function<Reply, T> result) {
    this.backend = backend;
    this.result = result;
    this.call =
        new Call(0, command) {
          @Override
          public void wake() {
            super.wake();
            answered();
          }
        };
  }

  static <T> CompletableFuture<T> start(
      Backend backend, Command command, Function<Reply, T> result) {
    CallFuture<T> future = new CallFuture<>(backend, command, result);
    backend.submit(future.call);
    future.starting = false;
    return future;
  }

  private void answered() {
    if (withdrawn) {
      return;
    }
    // Until start returns there can be no dependent stage. Later ones must not run on this thread.
    if (starter.equals(Thread.currentThread()) && starting) {
      deliver();
    } else {
      Thread.startVirtualThread(this::deliver);
    }
  }

  private void deliver() {
    Reply reply = requireNonNull(call.reply());
    if (reply instanceof Reply.Failure failure) {
      super.completeExceptionally(failure.toException());
    } else {
      super.complete(result.apply(reply));
    }
  }

  /** Withdraws the call, and returns whether that left the future to the caller. */
  private boolean withdraw() {
    boolean answeredBefore;
    withdrawal.lock();
    try {
      answeredBefore = !withdrawn && call.reply() != null;
      if (!answeredBefore) {
        withdrawn = true;
        Caller.withdrawAndWait(backend, call);
      }
    } finally {
      withdrawal.unlock();
    }
    Reply reply = call.reply();
    boolean noEffect =
        (reply instanceof Reply.None && !(call.command instanceof Command.WriteIfAbsent))
            || (reply instanceof Reply.Failure failure
                && failure.kind() == Reply.Failure.Kind.FULL);
    if (answeredBefore || !noEffect) {
      deliver();
    }
    return !answeredBefore && noEffect;
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return withdraw() && super.cancel(mayInterruptIfRunning);
  }

  @Override
  public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
    return after(
        timeout, unit, () -> completeExceptionally(new java.util.concurrent.TimeoutException()));
  }

  @Override
  public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
    return after(timeout, unit, () -> complete(value));
  }

  /** Withdrawing waits for the server, which the JDK's one thread for timeouts must not do. */
  private CompletableFuture<T> after(long timeout, TimeUnit unit, Runnable giveUp) {
    CompletableFuture<Boolean> timedOut =
        new CompletableFuture<Boolean>().completeOnTimeout(true, timeout, unit);
    var _ = whenComplete((_, _) -> timedOut.cancel(false));
    var _ = timedOut.thenRunAsync(giveUp, Thread::startVirtualThread);
    return this;
  }

  @Override
  public boolean complete(T value) {
    return withdraw() && super.complete(value);
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    return withdraw() && super.completeExceptionally(failure);
  }
}
