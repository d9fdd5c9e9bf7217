package dev.dengon.cli;

import dev.dengon.Admin;
import dev.dengon.Space;
import dev.dengon.Template;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "List, retry or purge dead letters.",
    customSynopsis = "dengon dead [OPTIONS] [list | retry | purge] [FIELD...]",
    description = {
      "",
      "A dead letter is a tuple that used up its attempts.",
      "  list    prints each as a JSON line, with its last error (the default)",
      "  retry   puts them back, with no attempts against them",
      "  purge   removes them",
      ""
    },
    footer = Fields.TEMPLATE_HELP)
final class DeadCommand extends ClientCommand {
  private static final List<String> ACTIONS = List.of("list", "retry", "purge");

  // The actions are not picocli subcommands, which would make "dead job purge" purge everything.
  @Parameters(
      paramLabel = "FIELD",
      completionCandidates = Actions.class,
      description = "The template's fields. Default: every dead letter")
  List<String> words = new ArrayList<>();

  static final class Actions implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return ACTIONS.iterator();
    }
  }

  @Override
  int run(Shell shell) {
    boolean named = !words.isEmpty() && ACTIONS.contains(words.getFirst());
    Template template = Fields.template(words.subList(named ? 1 : 0, words.size()));
    try (Space space = open(shell)) {
      Admin admin = space.admin();
      switch (named ? words.getFirst() : "list") {
        case "retry" -> shell.say("put back " + letters(admin.retryDeadLetters(template)));
        case "purge" -> shell.say("purged " + letters(admin.purgeDeadLetters(template)));
        default ->
            admin.deadLetters(template).forEach(dead -> shell.out().line(Reports.json(dead)));
      }
    }
    return Exit.DONE;
  }

  private static String letters(long count) {
    return Words.count(count, "dead letter");
  }
}
