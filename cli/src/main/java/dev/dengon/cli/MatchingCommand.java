package dev.dengon.cli;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.wire.json.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that act on all that match now. */
@Command(footer = Fields.TEMPLATE_HELP)
abstract class MatchingCommand extends ClientCommand {
  @Parameters(paramLabel = "FIELD", description = "The template's fields. Default: every tuple")
  List<String> fields = new ArrayList<>();

  abstract void apply(Shell shell, Space space, Template template);

  @Override
  final int run(Shell shell) {
    Template template = Fields.template(fields);
    try (Space space = open(shell)) {
      apply(shell, space, template);
    }
    return Exit.DONE;
  }

  @Command(header = "Print the matching tuples, in the order they would be taken.")
  static final class ListAll extends MatchingCommand {
    @Option(names = "--limit", paramLabel = "N", description = "Print at most this many.")
    int limit = Integer.MAX_VALUE;

    @Override
    void apply(Shell shell, Space space, Template template) {
      for (Tuple tuple : space.readAll(template, Check.atLeast(1, limit, "--limit"))) {
        shell.out().line(Json.format(tuple));
      }
    }
  }

  @Command(header = "Print how many tuples match.")
  static final class Count extends MatchingCommand {
    @Override
    void apply(Shell shell, Space space, Template template) {
      shell.out().line(Long.toString(space.count(template)));
    }
  }

  @Command(
      header = "Remove the matching tuples.",
      description = {"", "Delayed tuples go too. Held ones and dead letters stay.", ""})
  static final class Clear extends MatchingCommand {
    @Override
    void apply(Shell shell, Space space, Template template) {
      shell.say("removed " + Words.count(space.clear(template), "tuple"));
    }
  }
}
