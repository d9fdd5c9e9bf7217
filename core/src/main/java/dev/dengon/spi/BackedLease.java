package dev.dengon.spi;

import dev.dengon.Lease;
import dev.dengon.command.Command;
import dev.dengon.value.Durations;
import java.time.Duration;

/** A tuple's id, and the way to its space. */
record BackedLease(Backend backend, long id) implements Lease {
  @Override
  public boolean renew(Duration ttl) {
    return ask(
        new Command.Renew(
            id, Durations.toMillis(Durations.requirePositive(ttl, "a time to live"))));
  }

  @Override
  public boolean cancel() {
    return ask(new Command.Cancel(id));
  }

  @Override
  public boolean reschedule(Duration delay) {
    return ask(
        new Command.Reschedule(
            id, Durations.toMillis(Durations.requireNotNegative(delay, "a delay"))));
  }

  private boolean ask(Command command) {
    return Results.number(Caller.finish(backend, 0, command)) != 0;
  }

  @Override
  public String toString() {
    return "Lease[" + id + "]";
  }
}
