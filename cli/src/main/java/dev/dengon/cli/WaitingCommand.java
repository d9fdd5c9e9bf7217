package dev.dengon.cli;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.value.Durations;
import dev.dengon.wire.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that wait for one match and print it. */
@Command(footer = Fields.TEMPLATE_HELP)
abstract class WaitingCommand extends ClientCommand {
  /** How long a wait lasts before a user at a terminal is told about it. */
  private static final Duration LONG_WAIT = Duration.ofSeconds(2);

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Exit 1 after this long, as in 0, 500ms, 5s or 2m. Default: wait for ever")
  @Nullable Duration timeout;

  @Parameters(paramLabel = "FIELD", arity = "1..*", description = "The template's fields.")
  List<String> fields = new ArrayList<>();

  /** Waits, and prints the match. Returns false if there was none in time. */
  abstract boolean printMatch(Shell shell, Space space, Template template, Duration limit)
      throws InterruptedException;

  @Override
  final int run(Shell shell) throws InterruptedException {
    Template template = Fields.template(fields);
    Duration limit = timeout != null ? timeout : Duration.ofMillis(Durations.FOREVER);
    shell.interruptOnSignal(Duration.ofSeconds(5));
    try (Space space = open(shell)) {
      Thread notice = Thread.ofPlatform().daemon().unstarted(() -> announceLater(shell, template));
      if (shell.terminal()) {
        notice.start();
      }
      try {
        if (printMatch(shell, space, template, limit)) {
          return Exit.DONE;
        }
      } finally {
        notice.interrupt();
      }
      if (shell.terminal()) {
        shell.say("no match for " + template);
      }
      return Exit.NO_MATCH;
    }
  }

  private void announceLater(Shell shell, Template template) {
    try {
      Thread.sleep(LONG_WAIT);
      shell.say("waiting for " + template + " in " + url(shell));
    } catch (InterruptedException e) {
      // The wait was short.
    }
  }

  @Command(header = "Wait for a matching tuple and print it.")
  static final class Read extends WaitingCommand {
    @Override
    boolean printMatch(Shell shell, Space space, Template template, Duration limit)
        throws InterruptedException {
      Optional<Tuple> match = space.read(template, limit);
      match.ifPresent(tuple -> shell.out().line(Json.format(tuple)));
      return match.isPresent();
    }
  }

  /** Claims, prints and only then commits, so that a tuple nobody got to see is not lost. */
  @Command(
      header = "Wait for a matching tuple, print it and remove it.",
      description = {"", "A tuple that cannot be printed stays in the space.", ""})
  static final class Take extends WaitingCommand {
    @Override
    boolean printMatch(Shell shell, Space space, Template template, Duration limit)
        throws InterruptedException {
      Optional<Claim> granted =
          space.claim(List.of(Input.take(template)), ClaimOptions.DEFAULT, limit);
      if (granted.isEmpty()) {
        return false;
      }
      Claim claim = granted.get();
      if (Thread.interrupted()) {
        claim.release();
        throw new InterruptedException();
      }
      try {
        shell.out().line(Json.format(claim.tuple()));
        shell.out().flush();
      } catch (Printer.Failure e) {
        claim.release();
        shell.complain(claim.tuple() + " could not be printed, so it stays in the space");
        throw e;
      }
      try {
        claim.commit();
      } catch (DengonException e) {
        throw new DengonException(
            "the tuple was printed, but may still be in the space: " + e.getMessage(), e);
      }
      return true;
    }
  }
}
