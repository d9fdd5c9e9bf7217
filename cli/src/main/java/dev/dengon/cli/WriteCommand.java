package dev.dengon.cli;

import dev.dengon.Lease;
import dev.dengon.Space;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.wire.json.WriteRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Write a tuple.",
    description = {"", "Prints its id, for cancel, renew and reschedule, on standard error.", ""},
    footer = {Fields.TUPLE_HELP, "", "Example: dengon write --ttl 1h job 7 '{\"lang\": \"en\"}'"})
final class WriteCommand extends ClientCommand {
  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      description = "Expire after this long, as in 500ms, 10s, 5m, 2h or 1d.")
  @Nullable Duration ttl;

  @Option(names = "--delay", paramLabel = "TIME", description = "Become available after this long.")
  Duration delay = Duration.ZERO;

  @Option(names = "--priority", paramLabel = "N", description = "Higher goes first. Default: 0")
  int priority;

  @Option(
      names = "--if-absent",
      description = "If an equal tuple is there, write nothing and exit 1.")
  boolean ifAbsent;

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description = "If the server is full, wait this long for room.")
  Duration waitForRoom = Duration.ZERO;

  @Parameters(paramLabel = "FIELD", arity = "1..*", description = "The tuple's fields.")
  List<String> fields = new ArrayList<>();

  @Override
  int run(Shell shell) {
    Write write =
        new Write(Fields.tuple(fields), new WriteOptions(ttl, delay, priority, false, waitForRoom));
    try (Space space = open(shell)) {
      List<Lease> written = new WriteRequest(List.of(write), ifAbsent).applyTo(space);
      if (written.isEmpty()) {
        shell.say("not written: an equal tuple is there");
        return Exit.NO_MATCH;
      }
      shell.say("id " + written.getFirst().id());
      return Exit.DONE;
    }
  }
}
