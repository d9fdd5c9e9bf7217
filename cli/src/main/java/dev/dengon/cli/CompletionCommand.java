package dev.dengon.cli;

import dev.dengon.value.Describe;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Print a completion script for bash or zsh.",
    footer = {"", "In ~/.bashrc or ~/.zshrc: source <(dengon completion)"})
final class CompletionCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh; one script serves both.")
  String shellName = "bash";

  @Override
  int run(Shell shell) {
    if (!List.of("bash", "zsh").contains(shellName)) {
      throw new IllegalArgumentException(
          "there is completion for bash and zsh, not for " + Describe.value(shellName));
    }
    shell.out().line(AutoComplete.bash("dengon", Cli.fullParser()));
    return Exit.DONE;
  }
}
