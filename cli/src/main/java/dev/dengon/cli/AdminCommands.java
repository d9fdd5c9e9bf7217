package dev.dengon.cli;

import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Write;
import dev.dengon.value.Describe;
import dev.dengon.wire.json.Json;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that work on spaces as a whole. */
final class AdminCommands {
  private AdminCommands() {}

  @Command(
      header = "Print a copy of the space, for 'dengon load'.",
      description = {
        "",
        "The copy is consistent and in write order. Held and delayed tuples are in it, with their"
            + " priority and what remains of their delay and time to live. Dead letters are not.",
        ""
      })
  static final class Dump extends ClientCommand {
    @Override
    int run(Shell shell) {
      try (Space space = open(shell)) {
        for (Write write : space.admin().dump()) {
          shell.out().line(Json.formatWrite(write));
        }
      }
      return Exit.DONE;
    }
  }

  @Command(
      header = "Show what a space holds, who waits and why.",
      description = {
        "",
        "Lists tuples by shape, blocked calls with the inputs they lack and their near misses, and"
            + " who holds which claim.",
        ""
      })
  static final class ShowStatus extends ClientCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    int run(Shell shell) {
      try (Space space = open(shell)) {
        Status status = space.admin().status();
        shell.out().line(json ? Reports.json(status) : StatusText.of(status, Instant.now()));
      }
      return Exit.DONE;
    }
  }

  @Command(header = "List the server's spaces.")
  static final class Spaces extends ClientCommand {
    @Option(names = "--json", description = "Print a JSON line for each.")
    boolean json;

    @Override
    int run(Shell shell) {
      try (Space space = open(shell)) {
        List<Status.Summary> spaces = space.admin().spaces();
        (json ? spaces.stream().map(Reports::json).toList() : Reports.table(spaces))
            .forEach(shell.out()::line);
      }
      return Exit.DONE;
    }
  }

  @Command(
      header = "Remove a space and all it holds.",
      description = {"", "Its blocked calls fail and its claims are lost.", ""})
  static final class Drop extends ClientCommand {
    @Parameters(paramLabel = "SPACE", description = "A name from 'dengon spaces'.")
    String name = "";

    @Override
    int run(Shell shell) {
      try (Space space = open(shell)) {
        if (!space.admin().drop(name)) {
          shell.complain("there is no space " + Describe.value(name));
          return Exit.NO_MATCH;
        }
        shell.say("dropped " + name);
        return Exit.DONE;
      }
    }
  }
}
