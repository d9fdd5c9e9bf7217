package dev.dengon;

import static java.util.Objects.requireNonNull;

import dev.dengon.value.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a tuple is written. Start from {@link #DEFAULT}: {@code DEFAULT.withTtl(ofSeconds(10))}.
 *
 * @param ttl how long after the write the tuple expires; null for never
 * @param delay how long after the write the tuple becomes available
 * @param priority of several matches, the highest is chosen first
 * @param ephemeral whether the tuple goes when the {@link Space} that wrote it closes or dies
 * @param waitForRoom how long the write may wait for room in a full space before it is refused; a
 *     replace, an exchange and a commit never wait for room
 */
public record WriteOptions(
    @Nullable Duration ttl, Duration delay, int priority, boolean ephemeral, Duration waitForRoom) {
  /** Available at once and for good, at priority 0, and refused at once by a full space. */
  public static final WriteOptions DEFAULT =
      new WriteOptions(null, Duration.ZERO, 0, false, Duration.ZERO);

  public WriteOptions {
    if (ttl != null) {
      Durations.requirePositive(ttl, "a time to live");
    }
    Durations.requireNotNegative(delay, "a delay");
    Durations.requireNotNegative(waitForRoom, "a wait for room");
  }

  public WriteOptions withTtl(Duration ttl) {
    return new WriteOptions(requireNonNull(ttl, "ttl"), delay, priority, ephemeral, waitForRoom);
  }

  public WriteOptions withDelay(Duration delay) {
    return new WriteOptions(ttl, delay, priority, ephemeral, waitForRoom);
  }

  public WriteOptions withPriority(int priority) {
    return new WriteOptions(ttl, delay, priority, ephemeral, waitForRoom);
  }

  public WriteOptions asEphemeral() {
    return new WriteOptions(ttl, delay, priority, true, waitForRoom);
  }

  public WriteOptions withWaitForRoom(Duration waitForRoom) {
    return new WriteOptions(ttl, delay, priority, ephemeral, waitForRoom);
  }
}
