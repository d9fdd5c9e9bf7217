package dev.dengon.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that the {@code dengon} script carries out itself. Here is only their help. */
abstract class LauncherCommand extends Subcommand {
  @Override
  final int run(Shell shell) {
    throw new IllegalArgumentException("this command runs only through the dengon script");
  }

  @Command(header = "Measure Dengon beside its references, and print the ratios.")
  static final class Bench extends LauncherCommand {
    @Parameters(paramLabel = "NAME", description = "The workloads to run. Default: all")
    List<String> names = new ArrayList<>();
  }

  @Command(
      header = "Print the class path of Dengon's libraries.",
      footer = {"", "Example: javac -cp \"$(dengon classpath)\" Hello.java"})
  static final class Classpath extends LauncherCommand {}

  @Command(
      header = "Run Java 25 with Dengon's libraries added to the class path.",
      footer = {
        "",
        "Examples: dengon java Hello.java",
        "          dengon java -cp out com.example.Main"
      })
  static final class Java extends LauncherCommand {
    @Parameters(paramLabel = "ARG", arity = "1..*", description = "The arguments for java.")
    List<String> arguments = new ArrayList<>();
  }
}
