package dev.dengon.cli;

import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command. Picocli fills in its fields from the arguments. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 100,
      description = "Show this help.")
  boolean help;

  /** Sets what annotations cannot. */
  void configure(CommandLine parser) {}

  /**
   * Returns the exit status.
   *
   * @throws IllegalArgumentException for bad input
   */
  abstract int run(Shell shell) throws IOException, InterruptedException;
}
