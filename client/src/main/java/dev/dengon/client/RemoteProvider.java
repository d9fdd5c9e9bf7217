package dev.dengon.client;

import dev.dengon.Space;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Clock;
import dev.dengon.spi.SpaceProvider;
import dev.dengon.spi.SpaceUrl;

/** Opens {@code dengon://} URLs. */
public final class RemoteProvider implements SpaceProvider {
  @Override
  public String scheme() {
    return "dengon";
  }

  @Override
  public Space open(SpaceUrl url) {
    return new BackedSpace(RemoteBackend.connect(Settings.of(url), Clock.system()));
  }
}
