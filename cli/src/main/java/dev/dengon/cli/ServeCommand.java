package dev.dengon.cli;

import dev.dengon.Limits;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    header = "Run a server.",
    description = {
      "",
      "Prints 'ready URL' once it answers, and runs until SIGINT or SIGTERM. It keeps its spaces in"
          + " memory and listens on loopback only.",
      ""
    })
final class ServeCommand extends Subcommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Where to listen; port 0 picks a free one.%nDefault: 127.0.0.1:7411")
  @Nullable String listen;

  @Option(names = "--memory", description = "Keep the spaces in memory, as is the default.")
  boolean memory;

  @Option(names = "--data", paramLabel = "DIR", hidden = true)
  @Nullable String data;

  @Option(
      names = "--limit",
      paramLabel = "NAME=VALUE",
      completionCandidates = LimitNames.class,
      description = "Set a limit, as in memory=512m. Repeatable. Names: ${COMPLETION-CANDIDATES}")
  Map<String, String> limits = new LinkedHashMap<>();

  static final class LimitNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Limits.Limit.values()).map(Limits.Limit::setting).iterator();
    }
  }

  @Override
  int run(Shell shell) throws IOException {
    ServerOptions options = options();
    shell.interruptOnSignal(Duration.ofSeconds(10));
    try (Server server = Server.start(options)) {
      shell.say("Spaces are kept in memory only: their tuples are lost when this server stops.");
      shell.out().line("ready " + server.url("default"));
      shell.out().flush();
      server.awaitClose();
      shell.complain("the server stopped by itself");
      return Exit.REFUSED;
    } catch (InterruptedException e) {
      return Exit.DONE;
    }
  }

  private ServerOptions options() {
    if (data != null) {
      throw new IllegalArgumentException(
          "--data is not supported: this server keeps its spaces in memory only. Leave it out, and"
              + " keep a copy with 'dengon dump' and 'dengon load'.");
    }
    Limits chosen = Limits.DEFAULT;
    for (var limit : limits.entrySet()) {
      chosen = chosen.with(limit.getKey(), limit.getValue());
    }
    ServerOptions options = ServerOptions.DEFAULT.withLimits(chosen);
    return listen == null ? options : options.withListen(Addresses.parse(listen));
  }
}
