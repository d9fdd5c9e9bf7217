package dev.dengon;

import static java.util.Objects.requireNonNull;

import dev.dengon.value.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a claim or transaction. Start from {@link #DEFAULT}.
 *
 * @param lease how long it outlives its holder's last sign of life
 * @param autoRenew whether the client renews the lease for as long as its process lives
 * @param deadline how long it may stay open, renewed or not; null for no limit
 * @param attempts how many failed attempts make a claim's first input a dead letter; 0 for no limit
 */
public record ClaimOptions(
    Duration lease, boolean autoRenew, @Nullable Duration deadline, int attempts) {
  /** A lease of 10 s that renews itself, with no deadline and no limit on attempts. */
  public static final ClaimOptions DEFAULT =
      new ClaimOptions(Duration.ofSeconds(10), true, null, 0);

  public ClaimOptions {
    Durations.requirePositive(lease, "a lease");
    if (deadline != null) {
      Durations.requirePositive(deadline, "a deadline");
    }
    if (attempts < 0) {
      throw new IllegalArgumentException("attempts cannot be negative, but got " + attempts);
    }
  }

  public ClaimOptions withLease(Duration lease) {
    return new ClaimOptions(lease, autoRenew, deadline, attempts);
  }

  /** Leaves it to the caller to {@link Transaction#renew} in time. */
  public ClaimOptions withoutAutoRenew() {
    return new ClaimOptions(lease, false, deadline, attempts);
  }

  public ClaimOptions withDeadline(Duration deadline) {
    return new ClaimOptions(lease, autoRenew, requireNonNull(deadline, "deadline"), attempts);
  }

  public ClaimOptions withAttempts(int attempts) {
    return new ClaimOptions(lease, autoRenew, deadline, attempts);
  }
}
