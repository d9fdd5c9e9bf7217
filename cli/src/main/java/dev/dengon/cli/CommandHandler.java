package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Claim;
import dev.dengon.Tuple;
import dev.dengon.patterns.Workers;
import dev.dengon.value.Describe;
import dev.dengon.wire.json.Json;
import dev.dengon.wire.json.WriteRequest;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Handles a claim by running a command, with no shell between. */
final class CommandHandler implements Workers.Handler {
  private final List<String> command;
  private final Shell shell;

  /** Refuses a command that is not there, since it would turn every job into a dead letter. */
  CommandHandler(List<String> command, Shell shell) {
    this.command = command;
    this.shell = shell;
    String program = command.getFirst();
    if (candidates(program)
        .noneMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file))) {
      throw new IllegalArgumentException(
          "cannot run "
              + Describe.value(program)
              + (program.contains("/")
                  ? ": it is not an executable file"
                  : ": it is not on the PATH")
              + (program.contains(" ") ? "; for a line of shell, use: -- sh -c 'LINE'" : ""));
    }
  }

  private Stream<Path> candidates(String program) {
    String path = shell.environment().getOrDefault("PATH", ":/bin:/usr/bin");
    return program.contains("/")
        ? Stream.of(Path.of(program))
        : Stream.of(path.split(File.pathSeparator, -1)).map(folder -> Path.of(folder, program));
  }

  @Override
  public void handle(Claim claim) throws IOException, InterruptedException {
    StringBuilder input = new StringBuilder();
    for (Tuple tuple : claim.tuples()) {
      input.append(Json.format(tuple)).append('\n');
    }
    byte[] output = Child.run(process(claim), input.toString().getBytes(UTF_8), shell.err());
    for (WriteRequest request : parse(output)) {
      request.applyTo(claim);
    }
  }

  private ProcessBuilder process(Claim claim) {
    ProcessBuilder process = new ProcessBuilder(command);
    Map<String, String> environment = process.environment();
    // The launcher set LC_ALL for this JVM's sake, and put the user's aside: "" or "=VALUE".
    String usersLocale = environment.remove("DENGON_USER_LC_ALL");
    if (usersLocale != null) {
      environment.remove("LC_ALL");
      if (!usersLocale.isEmpty()) {
        environment.put("LC_ALL", usersLocale.substring(1));
      }
    }
    environment.put("DENGON_ATTEMPT", Integer.toString(claim.attempt()));
    environment.put("DENGON_FENCE", Long.toString(claim.fence()));
    return process;
  }

  private static List<WriteRequest> parse(byte[] output) throws IOException {
    JsonLines lines = new JsonLines(new ByteArrayInputStream(output), Integer.MAX_VALUE, () -> {});
    List<WriteRequest> requests = new ArrayList<>();
    try {
      for (WriteRequest request = lines.next(); request != null; request = lines.next()) {
        requests.add(request);
      }
    } catch (IllegalArgumentException e) {
      throw new IOException("the command's output is not a tuple at " + e.getMessage(), e);
    }
    return requests;
  }
}
