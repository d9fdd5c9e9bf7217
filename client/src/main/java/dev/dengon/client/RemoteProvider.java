package dev.dengon.client;

import dev.dengon.Space;
import dev.dengon.UnreachableException;
import dev.dengon.command.Partitioning;
import dev.dengon.partition.AllGroups;
import dev.dengon.partition.SplitBackend;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Clock;
import dev.dengon.spi.SpaceProvider;
import dev.dengon.spi.SpaceUrl;
import java.io.IOException;
import java.util.function.Function;

/** Opens {@code dengon://} URLs. */
public final class RemoteProvider implements SpaceProvider {
  @Override
  public String scheme() {
    return "dengon";
  }

  @Override
  public Space open(SpaceUrl url) {
    Settings settings = Settings.of(url);
    Reconnector reconnector = new Reconnector(settings);
    Reconnector.Resumption first = greet(reconnector, false);
    Function<String, Backend> others = name -> connect(reconnector.forSpace(name));
    Partitioning partitioning = first.welcome().partitioning();
    int groups = first.welcome().groups();
    Backend backend;
    if (partitioning == null) {
      backend = RemoteBackend.over(reconnector, first, Clock.system());
    } else {
      first.link().close();
      backend = SplitBackend.open(settings.space(), partitioning, groups, others);
    }
    return new BackedSpace(backend, new AllGroups(backend, groups, others));
  }

  private static Backend connect(Reconnector reconnector) {
    return RemoteBackend.over(reconnector, greet(reconnector, true), Clock.system());
  }

  private static Reconnector.Resumption greet(Reconnector reconnector, boolean serverIsKnown) {
    try {
      return reconnector.open(serverIsKnown);
    } catch (IOException e) {
      throw new UnreachableException(reconnector.unreachable(e), e);
    }
  }
}
