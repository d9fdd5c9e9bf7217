package dev.dengon.acceptance.support;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.memory.MemorySpaces;
import dev.dengon.raft.FileSpaces;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The places to keep a space. Each runs the whole contract; a new one needs only a constant. */
public enum Kind {
  MEMORY {
    @Override
    public Host start(Limits limits, Clock clock) {
      return new Host(new MemorySpaces(limits, clock)::open, () -> {});
    }
  },
  REMOTE {
    @Override
    public Host start(Limits limits, Clock clock) throws IOException {
      Server server = Server.start(ServerOptions.anyPort().withLimits(limits).withClock(clock));
      // Heartbeats follow real time, so a hand-driven clock would outrun a client's usual lease.
      return new Host(name -> Space.open(server.url(name) + "?lease=10m"), server::close);
    }
  },
  FILE {
    @Override
    public Host start(Limits limits, Clock clock) throws IOException {
      Path directory = Files.createTempDirectory("dengon-contract-");
      FileSpaces spaces = FileSpaces.open(directory, limits, clock);
      Runnable remove =
          () -> {
            spaces.close();
            Storages.delete(directory);
          };
      // Ratis idles for a second when it closes, which the next test need not wait for.
      return new Host(spaces::open, () -> Thread.startVirtualThread(remove));
    }
  },
  CLUSTER {
    @Override
    public Host start(Limits limits, Clock clock) throws IOException {
      return SharedCluster.host(limits, clock);
    }
  };

  public abstract Host start(Limits limits, Clock clock) throws IOException;
}
