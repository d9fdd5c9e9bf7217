package dev.dengon.cli;

import dev.dengon.examples.Demos;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Parameters;

@Command(header = "Run an example, which checks its own result.")
final class DemoCommand extends Subcommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "The example. Default: wordcount")
  String name = "wordcount";

  @Parameters(index = "1..*", paramLabel = "ARG", description = "Its arguments.")
  List<String> arguments = new ArrayList<>();

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Demos.descriptions().keySet().iterator();
    }
  }

  /** Lists the examples in the help, and leaves the options that it does not know to them. */
  @Override
  void configure(CommandLine parser) {
    parser.setUnmatchedOptionsArePositionalParams(true);
    parser
        .getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_FOOTER,
            help -> "\nExamples:\n" + help.createTextTable(Demos.descriptions()));
  }

  @Override
  int run(Shell shell) {
    return Demos.run(name, arguments, shell.out().asPrintStream(), shell.err());
  }
}
