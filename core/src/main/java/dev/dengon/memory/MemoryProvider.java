package dev.dengon.memory;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.command.SpaceNames;
import dev.dengon.spi.Clock;
import dev.dengon.spi.SpaceProvider;
import dev.dengon.spi.SpaceUrl;
import java.util.HashMap;
import java.util.Map;

/** Opens {@code mem:} URLs. */
public final class MemoryProvider implements SpaceProvider {
  /** A named space, and how many clients have it open. */
  private static final class Named {
    final MemorySpaces spaces;
    final Map<String, String> parameters;
    int clients;

    Named(SpaceUrl url) {
      spaces = create(url);
      parameters = url.parameters();
    }
  }

  /** Guarded by itself. */
  private static final Map<String, Named> NAMED = new HashMap<>();

  @Override
  public String scheme() {
    return "mem";
  }

  @Override
  public Space open(SpaceUrl url) {
    String name = url.location();
    if (name.isEmpty()) {
      MemorySpaces spaces = create(url);
      return spaces.open("default", () -> spaces.drop("default"));
    }
    SpaceNames.check(name);
    synchronized (NAMED) {
      Named named = NAMED.computeIfAbsent(name, _ -> new Named(url));
      if (!url.parameters().isEmpty() && !url.parameters().equals(named.parameters)) {
        throw new IllegalArgumentException(
            "mem:" + name + " is open already, with the limits " + named.parameters);
      }
      named.clients++;
      return named.spaces.open(name, () -> leave(name, named));
    }
  }

  private static void leave(String name, Named named) {
    synchronized (NAMED) {
      if (--named.clients == 0) {
        NAMED.remove(name);
        named.spaces.drop(name);
      }
    }
  }

  private static MemorySpaces create(SpaceUrl url) {
    return new MemorySpaces(Limits.DEFAULT.with(url.parameters()), Clock.system());
  }
}
