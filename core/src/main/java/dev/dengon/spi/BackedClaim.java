package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.Claim;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.value.Describe;
import dev.dengon.value.Durations;
import dev.dengon.value.Values;
import dev.dengon.value.Variables;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A claim as its holder sees it. */
final class BackedClaim extends BackedTransaction implements Claim {
  private static final int MAX_ERROR_CHARS = 4000;

  private final Command.Acquire request;
  private final Reply.Claimed grant;

  BackedClaim(
      Backend backend, Command.Acquire request, Reply.Claimed grant, @Nullable LeaseKeeper keeper) {
    super(backend, grant.transaction(), request.options(), keeper);
    this.request = request;
    this.grant = grant;
  }

  @Override
  public List<Tuple> tuples() {
    return grant.tuples();
  }

  @Override
  public @Nullable Object get(String variable) {
    Object value = Variables.of(request.inputs(), tuples()).get(variable);
    if (Values.isAbsent(value)) {
      throw new IllegalArgumentException("no input binds the variable " + Describe.value(variable));
    }
    return value;
  }

  @Override
  public int attempt() {
    return grant.attempt();
  }

  @Override
  public Optional<Claim> commitAndNext() {
    OpeningCall call = commit(true);
    Reply.Claimed next = ((Reply.Committed) requireNonNull(call.reply())).next();
    return next == null
        ? Optional.empty()
        : Optional.of(new BackedClaim(backend, request, next, call.keeper()));
  }

  @Override
  public void fail(String error, Duration retryDelay) {
    abort(
        Describe.cut(error, MAX_ERROR_CHARS),
        Durations.toMillis(Durations.requireNotNegative(retryDelay, "a delay")));
  }

  @Override
  public void release() {
    abort(null, 0);
  }
}
