package dev.dengon.patterns;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/**
 * How {@link Workers} run. Start from {@link #DEFAULT}.
 *
 * @param concurrency how many jobs run at once
 * @param claim the terms of each claim, its limit on attempts included
 * @param firstBackoff how long a job is kept back after its first failure; doubled for each further
 *     one
 * @param maxBackoff the longest that a job is kept back
 * @param listener who is told of attempts that did not commit
 * @param threads makes the thread of each worker
 */
public record WorkerOptions(
    int concurrency,
    ClaimOptions claim,
    Duration firstBackoff,
    Duration maxBackoff,
    Workers.Listener listener,
    ThreadFactory threads) {
  /**
   * One job at a time, 5 attempts, and a back-off from half a second to a minute. Threads are the
   * platform's, so that handlers that compute cannot starve the virtual threads that keep leases.
   */
  public static final WorkerOptions DEFAULT =
      new WorkerOptions(
          1,
          ClaimOptions.DEFAULT.withAttempts(5),
          Duration.ofMillis(500),
          Duration.ofMinutes(1),
          (_, _) -> {},
          Thread.ofPlatform().daemon(false).name("dengon-worker-", 1).factory());

  public WorkerOptions {
    requireNonNull(claim, "claim");
    requireNonNull(listener, "listener");
    requireNonNull(threads, "threads");
    if (concurrency < 1) {
      throw new IllegalArgumentException("concurrency is at least 1, but got " + concurrency);
    }
    if (firstBackoff.isNegative() || maxBackoff.compareTo(firstBackoff) < 0) {
      throw new IllegalArgumentException(
          "a back-off grows from zero or more, but got " + firstBackoff + " to " + maxBackoff);
    }
  }

  public WorkerOptions withConcurrency(int concurrency) {
    return new WorkerOptions(concurrency, claim, firstBackoff, maxBackoff, listener, threads);
  }

  /** Replaces all the terms; build on {@code DEFAULT.claim()} to keep its limit on attempts. */
  public WorkerOptions withClaim(ClaimOptions claim) {
    return new WorkerOptions(concurrency, claim, firstBackoff, maxBackoff, listener, threads);
  }

  /** Sets how many failed attempts make a job a dead letter; 0 for no limit. */
  public WorkerOptions withAttempts(int attempts) {
    return withClaim(claim.withAttempts(attempts));
  }

  public WorkerOptions withBackoff(Duration first, Duration max) {
    return new WorkerOptions(concurrency, claim, first, max, listener, threads);
  }

  public WorkerOptions withListener(Workers.Listener listener) {
    return new WorkerOptions(concurrency, claim, firstBackoff, maxBackoff, listener, threads);
  }

  /** For thousands of handlers that mostly wait, pass {@code Thread.ofVirtual().factory()}. */
  public WorkerOptions withThreads(ThreadFactory threads) {
    return new WorkerOptions(concurrency, claim, firstBackoff, maxBackoff, listener, threads);
  }
}
