package dev.dengon.raft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.UnreachableException;
import dev.dengon.command.SpaceNames;
import dev.dengon.spi.Clock;
import dev.dengon.spi.SpaceProvider;
import dev.dengon.spi.SpaceUrl;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Opens {@code file:} URLs. All opens of one directory share its node until the last is closed. */
public final class FileProvider implements SpaceProvider {
  private static final class Shared {
    final FileSpaces spaces;
    final Map<String, String> limits;
    int clients;

    Shared(FileSpaces spaces, Map<String, String> limits) {
      this.spaces = spaces;
      this.limits = limits;
    }
  }

  /** By real path. Guarded by itself. */
  private static final Map<Path, Shared> OPEN = new HashMap<>();

  @Override
  public String scheme() {
    return "file";
  }

  @Override
  public Space open(SpaceUrl url) {
    Path directory = directoryOf(url.location());
    Map<String, String> limits = new HashMap<>(url.parameters());
    String space = SpaceNames.check(Objects.requireNonNullElse(limits.remove("space"), "default"));
    Shared shared;
    try {
      shared = join(directory, limits);
    } catch (IOException e) {
      throw new UnreachableException(DiskFiles.describe(e), e);
    }
    return shared.spaces.open(space, () -> leave(shared));
  }

  private static Shared join(Path directory, Map<String, String> limits) throws IOException {
    Limits parsed = Limits.DEFAULT.with(limits);
    synchronized (OPEN) {
      Shared shared = Files.exists(directory) ? OPEN.get(directory.toRealPath()) : null;
      if (shared != null && shared.spaces.hasFailed()) {
        shared.spaces.close();
        shared = null;
      }
      if (shared == null) {
        shared = new Shared(FileSpaces.open(directory, parsed, Clock.system()), limits);
        OPEN.put(directory.toRealPath(), shared);
      } else if (!limits.isEmpty() && !limits.equals(shared.limits)) {
        throw new IllegalArgumentException(
            directory + " is open already, with the limits " + shared.limits);
      }
      shared.clients++;
      return shared;
    }
  }

  private static void leave(Shared shared) {
    synchronized (OPEN) {
      if (--shared.clients == 0) {
        OPEN.values().remove(shared);
        shared.spaces.close();
      }
    }
  }

  /** A plain path is taken as it is typed; the form that {@link Path#toUri} gives is decoded. */
  private static Path directoryOf(String location) {
    if (location.startsWith("///")) {
      return Path.of(URLDecoder.decode(location.substring(2).replace("+", "%2B"), UTF_8));
    } else if (location.isEmpty() || location.startsWith("//")) {
      throw new IllegalArgumentException(
          "a directory's URL is file:DIR or file:///ABSOLUTE/DIR, but got file:" + location);
    }
    return Path.of(location);
  }
}
