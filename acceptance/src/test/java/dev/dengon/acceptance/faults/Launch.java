package dev.dengon.acceptance.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a node's process is started.
 *
 * @param prefix a program to run Java under, with its arguments
 * @param options for the JVM
 */
record Launch(List<String> prefix, List<String> options, String classPath, String mainClass) {
  static final Launch DENGON =
      new Launch(
          List.of(),
          List.of(
              "-Xms64m",
              "-Xmx256m",
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=1",
              "-XX:-UsePerfData",
              "-Ddengon.snapshot-bytes=50000",
              "--enable-native-access=ALL-UNNAMED",
              "--sun-misc-unsafe-memory-access=allow"),
          System.getProperty("java.class.path"),
          dev.dengon.cli.Main.class.getName());

  static Launch of(BrokenServer.Flaw flaw) {
    return new Launch(List.of(), DENGON.options, DENGON.classPath, BrokenServer.class.getName())
        .with("-D" + BrokenServer.FLAW + "=" + flaw);
  }

  Launch with(String option) {
    return new Launch(
        prefix, Stream.concat(options.stream(), Stream.of(option)).toList(), classPath, mainClass);
  }

  Launch under(List<String> program) {
    return new Launch(program, options, classPath, mainClass);
  }

  Process start(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
