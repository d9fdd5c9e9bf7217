package dev.dengon.benchmarks.channels;

import dev.dengon.Claim;
import dev.dengon.Space;

/** Takes each message by a claim that it commits at once. */
public final class ClaimChannel extends SpaceChannel {
  public ClaimChannel(Space space, String name) {
    super(space, name);
  }

  @Override
  public long take() throws InterruptedException {
    try (Claim claim = space.claim(template)) {
      long id = Payload.idOf(claim.tuple());
      claim.commit();
      return id;
    }
  }
}
