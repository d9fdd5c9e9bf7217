package dev.dengon.cli;

import dev.dengon.Limits;
import dev.dengon.journal.Storage;
import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    header = "Run a server.",
    description = {
      "",
      "Prints 'ready URL' once it answers, and runs until SIGINT or SIGTERM. What it acknowledges is"
          + " on disk, unless given --memory. It listens on loopback only.",
      ""
    })
final class ServeCommand extends Subcommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Where to listen; port 0 picks a free one.%nDefault: 127.0.0.1:7411")
  @Nullable String listen;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where to keep the spaces.%nDefault: ./" + ServeSettings.DEFAULT_DIRECTORY)
  @Nullable String data;

  @Option(names = "--memory", description = "Keep nothing on disk.")
  boolean memory;

  @Option(names = "--node", paramLabel = "NAME", description = "Which of the peers this is.")
  @Nullable String node;

  @Option(
      names = "--peers",
      paramLabel = "NAME=HOST:PORT,...",
      description = "The cluster's nodes, and where they reach each other. Not their --listen.")
  @Nullable String peers;

  @Option(
      names = "--groups",
      paramLabel = "N",
      description =
          "How many Raft groups share the spaces; fixed at the first start.%nDefault: one a peer")
  @Nullable String groups;

  @Option(
      names = "--limit",
      paramLabel = "NAME=VALUE",
      completionCandidates = LimitNames.class,
      description = "Set a limit, as in memory=512m. Repeatable. Names: ${COMPLETION-CANDIDATES}")
  Map<String, String> limits = new LinkedHashMap<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "A properties file with any of these settings, and the spaces to split or keep in memory"
              + " only. Options win over it.")
  @Nullable Path config;

  static final class LimitNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Limits.Limit.values()).map(Limits.Limit::setting).iterator();
    }
  }

  @Override
  int run(Shell shell) throws IOException {
    ServeSettings settings = settings();
    ServerOptions options = settings.serverOptions();
    NodeOptions durable = settings.nodeOptions();
    RaftNode raft = durable == null ? null : RaftNode.open(durable, shell::say);
    // Until here a signal just ends the process. An interrupt would close files under Ratis.
    shell.interruptOnSignal(Duration.ofSeconds(10));
    Storage storage = raft != null ? raft : Storage.inMemory(settings.layout());
    try (Server server = Server.start(options, storage)) {
      shell.say(
          durable == null
              ? "Spaces are kept in memory only: their tuples are lost when this server stops."
              : "Spaces are kept in " + durable.directory().toAbsolutePath().normalize() + ".");
      if (raft != null) {
        awaitReady(raft);
      }
      shell.out().line("ready " + server.url("default"));
      shell.out().flush();
      server.awaitClose();
      shell.complain("the server stopped by itself");
      return Exit.REFUSED;
    } catch (InterruptedException e) {
      return Exit.DONE;
    }
  }

  private static void awaitReady(RaftNode raft) throws InterruptedException, IOException {
    try {
      raft.ready().get();
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof IllegalArgumentException badConfig) {
        throw badConfig;
      }
      throw new IOException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), e);
    }
  }

  private ServeSettings settings() throws IOException {
    if (memory && data != null) {
      throw new IllegalArgumentException("give either --data or --memory, not both");
    }
    ServeSettings settings = config == null ? new ServeSettings() : ConfigFile.read(config);
    Map<String, @Nullable String> flags = new LinkedHashMap<>();
    flags.put("listen", listen);
    flags.put("data", data);
    flags.put("memory", memory ? "true" : data != null ? "false" : null);
    flags.put("node", node);
    flags.put("peers", peers);
    flags.put("groups", groups);
    flags.forEach(
        (key, value) -> {
          if (value != null) {
            settings.set(key, value);
          }
        });
    limits.forEach(settings::setLimit);
    return settings;
  }
}
