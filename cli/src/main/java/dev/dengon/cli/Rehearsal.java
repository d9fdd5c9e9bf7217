package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;

/**
 * Runs the common commands once against a server of its own. The launcher records this run as the
 * JVM's ahead-of-time cache, from which later commands start.
 */
public final class Rehearsal {
  private static final String SCRIPT =
      """
      write --ttl 1m --priority 1 job 1 2.5 {"a":[true]}
      write --if-absent job 2
      load -
      read --timeout 0 job {"$gte":1} ...
      list job _
      count
      dump
      status
      spaces
      dead
      take job 2
      take --timeout 0 none
      cancel 1
      clear
      write --help
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    try (Server server = Server.start(ServerOptions.anyPort())) {
      for (String line : SCRIPT.lines().toList()) {
        Shell shell =
            new Shell(
                new ByteArrayInputStream("[\"job\",3]".getBytes(UTF_8)),
                new Printer(OutputStream.nullOutputStream()),
                new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
                Map.of("DENGON_URL", server.url("rehearsal")),
                false,
                (_, _) -> {});
        Cli.run(shell, line.split(" ", -1));
      }
    }
  }
}
