package dev.dengon.raft;

import dev.dengon.Limits;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the tests do with data directories. */
final class Directories {
  private Directories() {}

  static FileSpaces open(Path directory, Clock clock) throws IOException {
    return FileSpaces.open(directory, Limits.DEFAULT, clock);
  }

  static void snapshot(FileSpaces spaces) {
    spaces.node.machines().forEach(machine -> machine.snapshotNow().join());
  }

  /** Returns the files that hold anything of the state. */
  static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.toString().endsWith("lock"))
          .sorted()
          .toList();
    }
  }

  /** Of a node that is open and idle, the copy is what kill -9 would leave. */
  static Path copy(Path directory, Path target) throws IOException {
    for (Path file : files(directory)) {
      Path copy = target.resolve(directory.relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
    return target;
  }

  /** Returns the command that runs a class of the tests in a JVM of its own. */
  static List<String> java(Class<?> main, Object... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.add("--sun-misc-unsafe-memory-access=allow");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }
}
