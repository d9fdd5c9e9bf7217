package dev.dengon.command;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.value.Durations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request to a space. Times are milliseconds, with {@link Durations#FOREVER} for no limit. */
public sealed interface Command {
  /** Returns how long the command may wait before it is answered. */
  default long timeout() {
    return 0;
  }

  /** Returns the same request with what is left of its timeout, for sending again. */
  default Command withTimeout(long remaining) {
    return this;
  }

  /** Returns the same request for sending after it has already waited this many nanoseconds. */
  default Command after(long nanos) {
    long timeout = timeout();
    return timeout == 0 || timeout == Durations.FOREVER
        ? this
        : withTimeout(Math.max(0, timeout - nanos / 1_000_000));
  }

  /** Answered by the first of the consecutive ids given to the tuples. */
  record WriteAll(List<Write> writes, long timeout) implements Command {
    /** Waits for room as long as the most patient of the writes. */
    public static WriteAll of(List<Write> writes) {
      long timeout = 0;
      for (Write write : writes) {
        timeout = Math.max(timeout, Durations.toMillis(write.options().waitForRoom()));
      }
      return new WriteAll(writes, timeout);
    }

    @Override
    public Command withTimeout(long remaining) {
      return new WriteAll(writes, remaining);
    }
  }

  /** Answered by the tuple's id, or nothing. The timeout is a wait for room. */
  record WriteIfAbsent(Template template, Write write, long timeout) implements Command {
    @Override
    public Command withTimeout(long remaining) {
      return new WriteIfAbsent(template, write, remaining);
    }
  }

  /** Waits while every match is locked. */
  record Replace(Template template, Write write) implements Command {
    @Override
    public long timeout() {
      return Durations.FOREVER;
    }
  }

  /** Every form of read and take. With {@code ifExists} it waits only for locked matches. */
  record Fetch(Template template, boolean takes, int limit, boolean ifExists, long timeout)
      implements Command {
    public Fetch {
      requireNonNull(template, "template");
      if (limit < 1) {
        throw new IllegalArgumentException("a limit must be at least 1, but got " + limit);
      }
    }

    @Override
    public Command withTimeout(long remaining) {
      return new Fetch(template, takes, limit, ifExists, remaining);
    }
  }

  record Count(Template template) implements Command {}

  record Clear(Template template) implements Command {}

  /** This and the next two are answered by 1 if they found the tuple, else 0. */
  record Renew(long id, long ttl) implements Command {}

  record Cancel(long id) implements Command {}

  record Reschedule(long id, long delay) implements Command {}

  /** Answered by the transaction's id. */
  record Begin(ClaimOptions options) implements Command {}

  /** Makes a claim. */
  record Acquire(List<Input> inputs, ClaimOptions options, long timeout) implements Command {
    @Override
    public Command withTimeout(long remaining) {
      return new Acquire(inputs, options, remaining);
    }
  }

  record Exchange(List<Input> inputs, List<Output> outputs, long timeout) implements Command {
    @Override
    public Command withTimeout(long remaining) {
      return new Exchange(inputs, outputs, remaining);
    }
  }

  /** Writes and commits. With {@code next}, a claim is then made again without waiting. */
  record Commit(List<Write> writes, boolean next) implements Command {}

  /** With an error, counts a failed attempt and delays a claim's first input. */
  record Abort(@Nullable String error, long delay) implements Command {}

  /** Starts a transaction's lease afresh. */
  record KeepAlive() implements Command {}

  record Inspect() implements Command {}

  record Dump() implements Command {}

  record ListDead(Template template) implements Command {}

  record RetryDead(Template template) implements Command {}

  record PurgeDead(Template template) implements Command {}

  record ListSpaces() implements Command {}

  record Drop(String space) implements Command {}

  /** Returns whether running the command outside a transaction leaves the space as it was. */
  default boolean onlyLooks() {
    return (this instanceof Fetch fetch && !fetch.takes)
        || this instanceof Count
        || this instanceof Inspect
        || this instanceof Dump
        || this instanceof ListDead
        || this instanceof ListSpaces;
  }
}
