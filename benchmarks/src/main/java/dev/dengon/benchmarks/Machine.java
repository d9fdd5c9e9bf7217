package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Child;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What servers need of this machine: programs, ports and directories. */
final class Machine {
  static final String HOST = "127.0.0.1";

  private static final List<Path> SCRATCH = new ArrayList<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Machine::cleanUp));
  }

  private Machine() {}

  static boolean has(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }

  static String missing(String program, String formula) {
    return "%s is not on the PATH; get it with 'sudo apt install %s' or 'brew install %s'"
        .formatted(program, program, formula);
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
      return free.getLocalPort();
    }
  }

  /** Returns a directory in the checkout, since the temporary one may be kept in memory. */
  static Path scratch() throws IOException {
    Path parent =
        Files.createDirectories(Path.of(System.getProperty("dengon.home", "."), "target"));
    SCRATCH.add(Files.createTempDirectory(parent, "bench-"));
    return SCRATCH.getLast();
  }

  /** Ends the servers, and removes what they stored. */
  private static void cleanUp() {
    Child.stopAll();
    for (Path directory : SCRATCH) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
