package dev.dengon.patterns;

import static dev.dengon.Match.atLeast;

import dev.dengon.Output;
import dev.dengon.Space;
import java.time.Duration;
import java.util.List;

/**
 * A 64-bit number that any client of a space can change atomically. It is the tuple {@code
 * ("counter", name, value)}, and each call is one round trip.
 */
public final class Counter {
  private final Register value;

  private Counter(Register value) {
    this.value = value;
  }

  /** Returns the counter of this name, which starts at 0 unless it exists. */
  public static Counter open(Space space, String name) {
    return new Counter(Register.open(space, "counter", name));
  }

  public long get() throws InterruptedException {
    return value.get();
  }

  /** Adds 1 and returns the new value. */
  public long increment() throws InterruptedException {
    return add(1);
  }

  /** Returns the new value. An overflow fails and changes nothing. */
  public long add(long amount) throws InterruptedException {
    return value.getAndAdd(amount) + amount;
  }

  /** Sets the value if it is {@code expected} now, and returns whether it was. */
  public boolean compareAndSet(long expected, long updated) throws InterruptedException {
    List<Output> outputs = List.of(Output.of(value.kind(), value.name(), updated));
    return value
        .space()
        .exchange(List.of(value.take(expected)), outputs, Duration.ZERO)
        .isPresent();
  }

  /** Waits until the value is at least {@code minimum}, and returns it. */
  public long awaitAtLeast(long minimum) throws InterruptedException {
    return Register.numberIn(value.space().read(value.holding(atLeast(minimum))));
  }
}
