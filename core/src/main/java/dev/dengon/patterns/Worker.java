package dev.dengon.patterns;

import dev.dengon.Claim;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.SpaceFullException;
import dev.dengon.TransactionLostException;
import dev.dengon.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread of {@link Workers}. Stopping interrupts it only while it waits for a job, and a lost
 * lease only while it runs that lease's handler.
 */
final class Worker {
  /** How long a worker rests while its server is away or its commits are refused. */
  private static final Backoff REST = new Backoff(Duration.ofMillis(50), Duration.ofSeconds(2));

  /** Exceptions whose names add nothing to their messages. */
  private static final Set<Class<?>> GENERAL_EXCEPTIONS =
      Set.of(
          Exception.class,
          RuntimeException.class,
          IllegalArgumentException.class,
          IllegalStateException.class,
          IOException.class);

  private final Space space;
  private final List<Input> inputs;
  private final WorkerOptions options;
  private final Workers.Handler handler;
  private final Thread thread;

  private volatile boolean stopping;
  private volatile @Nullable Interruption waiting;

  /** How many calls in a row the space did not serve. Only this worker's thread uses it. */
  private int setbacks;

  Worker(
      Space space,
      List<Input> inputs,
      WorkerOptions options,
      Workers.Handler handler,
      Consumer<Throwable> onFatal) {
    this.space = space;
    this.inputs = inputs;
    this.options = options;
    this.handler = handler;
    this.thread = options.threads().newThread(() -> work(onFatal));
  }

  Thread thread() {
    return thread;
  }

  void stop() {
    stopping = true;
    Interruption wait = waiting;
    if (wait != null) {
      wait.interrupt();
    }
  }

  private void work(Consumer<Throwable> onFatal) {
    try {
      while (!stopping) {
        Optional<Claim> next = awaitJob();
        while (next.isPresent() && !stopping) {
          next = attempt(next.get());
        }
        next.ifPresent(Claim::release);
      }
    } catch (RuntimeException | Error e) {
      onFatal.accept(e);
    }
  }

  private Optional<Claim> awaitJob() {
    Interruption wait = new Interruption();
    // Set before the flag is read, so that stop() either is seen here or sees this wait.
    waiting = wait;
    try {
      if (stopping) {
        return Optional.empty();
      }
      if (setbacks > 0) {
        Thread.sleep(REST.after(setbacks));
      }
      return Optional.of(space.claim(inputs, options.claim()));
    } catch (InterruptedException e) {
      return Optional.empty();
    } catch (DengonException e) {
      if (!isPassing(e) && !(e instanceof TransactionLostException)) {
        throw e;
      }
      setbacks++;
      return Optional.empty();
    } finally {
      wait.end();
    }
  }

  /** Runs one job, and returns the next if the commit brought one. */
  private Optional<Claim> attempt(Claim claim) {
    Throwable error = handle(claim);
    if (error == null) {
      try {
        Optional<Claim> next = commit(claim);
        setbacks = 0;
        return next;
      } catch (SpaceClosedException e) {
        throw e;
      } catch (RuntimeException refusal) {
        error = refusal;
      }
    }
    if (claim.isOpen() && !isPassing(error)) {
      Backoff backoff = new Backoff(options.firstBackoff(), options.maxBackoff());
      claim.fail(describe(error), backoff.after(claim.attempt()));
      setbacks = 0;
    } else {
      // The job is back at once, so without a rest this worker could spin on it.
      claim.release();
      setbacks++;
    }
    tell(claim, error);
    return Optional.empty();
  }

  /** Runs the handler, and returns what went wrong, if anything did. */
  private @Nullable Throwable handle(Claim claim) {
    Interruption job = new Interruption();
    Throwable error = null;
    try {
      claim.onLost(job::interrupt);
      handler.handle(claim);
    } catch (Exception | Error e) {
      error = e;
    }
    if (!job.end()) {
      return error;
    }
    // Even a handler that returned may have cut its work short on the interrupt.
    claim.release();
    return error instanceof TransactionLostException
        ? error
        : new TransactionLostException("the claim lost its lease or reached its deadline");
  }

  private Optional<Claim> commit(Claim claim) {
    if (!claim.isOpen()) {
      return Optional.empty();
    } else if (stopping) {
      claim.commit();
      return Optional.empty();
    }
    return claim.commitAndNext();
  }

  private void tell(Claim claim, Throwable error) {
    try {
      options.listener().failed(claim, error);
    } catch (RuntimeException e) {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
    }
  }

  /** Returns whether the trouble is the space's, not the job's, and may be over soon. */
  private static boolean isPassing(Throwable error) {
    return error instanceof UnreachableException
        || error instanceof OutcomeUnknownException
        || error instanceof SpaceFullException;
  }

  /** Keeps the name of a JDK exception such as NoSuchFileException, whose message is a path. */
  private static String describe(Throwable error) {
    String message = error.getMessage();
    Class<?> type = error.getClass();
    boolean nameTells = type.getName().startsWith("java.") && !GENERAL_EXCEPTIONS.contains(type);
    return message == null || message.isBlank() || nameTells ? error.toString() : message;
  }
}
