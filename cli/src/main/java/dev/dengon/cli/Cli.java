package dev.dengon.cli;

import dev.dengon.DengonException;
import dev.dengon.value.Describe;
import dev.dengon.value.Durations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command that the arguments name, runs it, and turns failures into messages. */
@Command(
    name = "dengon",
    synopsisSubcommandLabel = "COMMAND",
    description = "A tuple space: programs coordinate by writing tuples and waiting for matches.",
    footer = {
      "",
      "Example:",
      "  dengon serve &",
      "  dengon write job 1 '{\"lang\": \"en\"}'",
      "  dengon take job _ ...",
      "",
      "Exit status: 0 done, 1 no match in time, 2 bad input, 3 unreachable or refused.",
      "'dengon COMMAND --help' tells more."
    })
final class Cli {
  private static final Map<String, Class<? extends Subcommand>> COMMANDS = commands();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Cli() {}

  private static Map<String, Class<? extends Subcommand>> commands() {
    Map<String, Class<? extends Subcommand>> commands = new LinkedHashMap<>();
    commands.put("serve", ServeCommand.class);
    commands.put("write", WriteCommand.class);
    commands.put("read", WaitingCommand.Read.class);
    commands.put("take", WaitingCommand.Take.class);
    commands.put("list", MatchingCommand.ListAll.class);
    commands.put("count", MatchingCommand.Count.class);
    commands.put("clear", MatchingCommand.Clear.class);
    commands.put("load", LoadCommand.class);
    commands.put("dump", AdminCommands.Dump.class);
    commands.put("work", WorkCommand.class);
    commands.put("dead", DeadCommand.class);
    commands.put("cancel", LeaseCommand.Cancel.class);
    commands.put("renew", LeaseCommand.Renew.class);
    commands.put("reschedule", LeaseCommand.Reschedule.class);
    commands.put("status", AdminCommands.ShowStatus.class);
    commands.put("spaces", AdminCommands.Spaces.class);
    commands.put("drop", AdminCommands.Drop.class);
    commands.put("cluster", ClusterCommand.class);
    commands.put("backup", BackupCommands.Backup.class);
    commands.put("restore", BackupCommands.Restore.class);
    commands.put("demo", DemoCommand.class);
    commands.put("bench", LauncherCommand.Bench.class);
    commands.put("classpath", LauncherCommand.Classpath.class);
    commands.put("java", LauncherCommand.Java.class);
    commands.put("completion", CompletionCommand.class);
    return commands;
  }

  /** Runs a command line, and returns its exit status. */
  static int run(Shell shell, String... args) {
    try {
      int status = dispatch(shell, args);
      shell.out().flush();
      return status;
    } catch (ParameterException e) {
      explainUsage(shell, e);
      return Exit.BAD_INPUT;
    } catch (IllegalArgumentException
        | DengonException
        | IOException
        | UncheckedIOException
        | InterruptedException e) {
      return report(shell, e);
    } catch (OutOfMemoryError e) {
      shell.complain("out of memory; give Java more, as in DENGON_JAVA_OPTS=-Xmx8g");
      return Exit.REFUSED;
    }
  }

  /** Tells the user of a failure, unless they brought it about, and returns its exit status. */
  static int report(Shell shell, Exception failure) {
    if (failure instanceof InterruptedException) {
      return Exit.INTERRUPTED;
    } else if (failure instanceof Printer.Failure printing && printing.isBrokenPipe()) {
      return Exit.BROKEN_PIPE;
    }
    shell.complain(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    return failure instanceof IllegalArgumentException ? Exit.BAD_INPUT : Exit.REFUSED;
  }

  private static int dispatch(Shell shell, String... args)
      throws IOException, InterruptedException {
    requireUtf8(args);
    if (args.length > 0 && args[0].equals("help")) {
      return args.length == 1 ? dispatch(shell, "--help") : dispatch(shell, args[1], "--help");
    }
    // Picocli inspects each command that it is given, which would double the start-up time.
    boolean known = args.length > 0 && COMMANDS.containsKey(args[0]);
    CommandLine parser = parser(known ? List.of(args[0]) : COMMANDS.keySet());
    ParseResult parsed = parser.parseArgs(args);
    CommandLine chosen = parsed.asCommandLineList().getLast();
    if (parser.isVersionHelpRequested()) {
      String version = Cli.class.getPackage().getImplementationVersion();
      shell.out().line("dengon " + Objects.requireNonNullElse(version, "(not packaged)"));
    } else if (parser.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
      shell.out().line(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
    } else if (chosen.getCommand() instanceof Subcommand command) {
      return command.run(shell);
    } else {
      parser.usage(shell.err(), CommandLine.Help.Ansi.OFF);
      return Exit.BAD_INPUT;
    }
    return Exit.DONE;
  }

  static CommandLine fullParser() {
    return parser(COMMANDS.keySet());
  }

  private static CommandLine parser(Collection<String> names) {
    CommandLine parser = new CommandLine(new Cli());
    for (String name : names) {
      CommandLine subcommand = new CommandLine(COMMANDS.get(name));
      subcommand.<Subcommand>getCommand().configure(subcommand);
      parser.addSubcommand(name, subcommand);
    }
    // Fields such as @alice and -hello are neither files of arguments nor clusters of options.
    return parser
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setUsageHelpLongOptionsMaxWidth(24)
        .registerConverter(Duration.class, Cli::duration);
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** Java has put U+FFFD for each byte that it could not decode; storing that would lose text. */
  private static void requireUtf8(String[] args) {
    for (String arg : args) {
      if (arg.indexOf(0xFFFD) >= 0) {
        throw new IllegalArgumentException(
            "the argument "
                + Describe.value(arg)
                + " is not UTF-8; convert it with iconv, or use \\u escapes in a JSON string");
      }
    }
  }

  private static void explainUsage(Shell shell, ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (e instanceof UnmatchedArgumentException unmatched && command.getParent() == null) {
      shell.complain(
          unmatched.isUnknownOption()
              ? "options go after the command"
              : "unknown command " + Describe.value(unmatched.getUnmatched().getFirst()));
    } else {
      shell.complain(String.valueOf(e.getMessage()));
    }
    UnmatchedArgumentException.printSuggestions(e, shell.err());
    shell.say("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
  }
}
