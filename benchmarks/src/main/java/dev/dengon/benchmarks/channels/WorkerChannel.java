package dev.dengon.benchmarks.channels;

import dev.dengon.Claim;
import dev.dengon.Space;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A worker's loop: one round trip commits the last job and claims the next. */
public final class WorkerChannel extends SpaceChannel {
  private @Nullable Claim held;

  public WorkerChannel(Space space, String name) {
    super(space, name);
  }

  @Override
  public long take() throws InterruptedException {
    Optional<Claim> next = held == null ? Optional.empty() : held.commitAndNext();
    held = next.isPresent() ? next.get() : space.claim(template);
    return Payload.idOf(held.tuple());
  }

  @Override
  public void finish() {
    if (held != null) {
      held.commit();
      held = null;
    }
  }
}
