package dev.dengon.cli;

import static java.util.Objects.requireNonNull;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import dev.dengon.value.Durations;
import dev.dengon.wire.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    header = "Run a command on each match, and commit the tuples it prints.",
    customSynopsis = "dengon work [OPTIONS] FIELD... -- COMMAND [ARG...]",
    description = {
      "",
      "COMMAND gets the claimed tuple as a JSON line on standard input, and DENGON_ATTEMPT and"
          + " DENGON_FENCE in its environment. If it exits 0, the tuple is removed and the lines it"
          + " printed are written, in one step. Any other status, or a line that is not a tuple,"
          + " fails the attempt and commits nothing.",
      "",
      "Losing the lease ends COMMAND. SIGTERM lets running jobs finish.",
      ""
    },
    footer = {
      Fields.TEMPLATE_HELP,
      "",
      "Example: dengon work square _ -- jq -c '[\"squared\", .[1] * .[1]]'"
    })
final class WorkCommand extends ClientCommand {
  @Option(names = "--concurrency", paramLabel = "N", description = "Jobs at once. Default: 1")
  int concurrency = 1;

  @Option(
      names = "--attempts",
      paramLabel = "N",
      description =
          "Failures that make a job a dead letter; 0 for no limit. Default: ${DEFAULT-VALUE}")
  int attempts = WorkerOptions.DEFAULT.claim().attempts();

  @Option(
      names = "--lease",
      paramLabel = "TIME",
      description = "How soon a dead worker's job comes back. Default: 10s")
  Duration lease = ClaimOptions.DEFAULT.lease();

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      description = "End and fail an attempt that takes longer. Default: none")
  @Nullable Duration deadline;

  @Option(
      names = "--backoff",
      paramLabel = "TIME",
      description =
          "The wait after a job's first failure, doubled after each further one. Default: 500ms")
  Duration backoff = WorkerOptions.DEFAULT.firstBackoff();

  @Option(
      names = "--max-backoff",
      paramLabel = "TIME",
      description = "The longest such wait. Default: 1m")
  @Nullable Duration maxBackoff;

  @Option(
      names = "--also-take",
      paramLabel = "TEMPLATE",
      description =
          "Join with a further tuple, whose template is a JSON array. It is one more line of input. Repeatable.")
  List<String> alsoTaken = new ArrayList<>();

  @Option(
      names = "--also-read",
      paramLabel = "TEMPLATE",
      description = "The same, for a tuple that stays in the space. These lines come last.")
  List<String> alsoRead = new ArrayList<>();

  @Parameters(paramLabel = "FIELD", description = "The template's fields.")
  List<String> words = new ArrayList<>();

  @Spec @Nullable CommandSpec spec;

  @Override
  int run(Shell shell) {
    List<String> command = afterDoubleDash();
    if (command.isEmpty() || command.size() == words.size()) {
      throw new IllegalArgumentException(
          "work needs a template, then --, then a command, as in: dengon work job _ -- ./handle");
    }
    List<Input> inputs = inputs(words.subList(0, words.size() - command.size()));
    WorkerOptions options = options().withListener((claim, cause) -> report(shell, claim, cause));
    CommandHandler handler = new CommandHandler(command, shell);
    try (Space space = open(shell)) {
      shell.interruptOnSignal(Duration.ofMillis(Durations.FOREVER));
      try (Workers workers = Workers.start(space, inputs, options, handler)) {
        if (shell.terminal()) {
          shell.say("working on " + inputs.getFirst().template() + " in " + url(shell));
        }
        workers.await();
      } catch (InterruptedException e) {
        // Asked to stop; closing the workers has let their jobs finish.
      }
    }
    return Exit.DONE;
  }

  /** Picocli runs the words before and after {@code --} together. */
  private List<String> afterDoubleDash() {
    List<String> all = requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    int dashes = all.indexOf("--");
    return dashes < 0 ? List.of() : all.subList(dashes + 1, all.size());
  }

  private List<Input> inputs(List<String> fields) {
    List<Input> inputs = new ArrayList<>();
    inputs.add(Input.take(Fields.template(fields)));
    alsoTaken.forEach(json -> inputs.add(Input.take(template("--also-take", json))));
    alsoRead.forEach(json -> inputs.add(Input.read(template("--also-read", json))));
    return inputs;
  }

  private static Template template(String option, String json) {
    try {
      return Json.parseTemplate(json);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
  }

  private WorkerOptions options() {
    Duration usualMax = Collections.max(List.of(backoff, WorkerOptions.DEFAULT.maxBackoff()));
    Duration max = Objects.requireNonNullElse(maxBackoff, usualMax);
    return WorkerOptions.DEFAULT
        .withConcurrency(Check.atLeast(1, concurrency, "--concurrency"))
        .withClaim(new ClaimOptions(lease, true, deadline, attempts))
        .withBackoff(Collections.min(List.of(backoff, max)), max);
  }

  private void report(Shell shell, Claim claim, Throwable cause) {
    shell.complain(
        "attempt %s%s at %s failed: %s"
            .formatted(
                claim.attempt(),
                attempts > 0 ? " of " + attempts : "",
                claim.tuple(),
                Objects.requireNonNullElse(cause.getMessage(), cause)));
  }
}
