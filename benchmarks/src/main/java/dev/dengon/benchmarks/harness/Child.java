package dev.dengon.benchmarks.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** A process that cannot outlive this JVM, even if the JVM is killed outright. */
public final class Child {
  /**
   * Runs its arguments as a program, and ends the program when standard input closes. That is a
   * pipe from this JVM, which the system closes however the JVM ends.
   */
  private static final String TETHER =
      """
      exec 3<&0
      "$@" & program=$!
      { read -r _ <&3; kill "$program"; } 2>/dev/null & watcher=$!
      wait "$program" 2>/dev/null; status=$?
      kill "$watcher" 2>/dev/null; wait; exit "$status"
      """;

  private static final Queue<Child> STARTED = new ConcurrentLinkedQueue<>();

  private final Process process;

  private Child(List<String> command, Redirect output, boolean mergesErrors) throws IOException {
    List<String> tethered = new ArrayList<>(List.of("sh", "-c", TETHER, "dengon bench"));
    tethered.addAll(command);
    process =
        new ProcessBuilder(tethered)
            .redirectOutput(output)
            .redirectError(Redirect.INHERIT)
            .redirectErrorStream(mergesErrors)
            .start();
    STARTED.add(this);
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
  }

  /** Returns the command that runs a class of this program in a new JVM. */
  public static List<String> java(List<String> flags, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(arguments);
    return command;
  }

  /** Runs a program on this one's output, and returns its exit status. */
  public static int run(List<String> command) throws IOException, InterruptedException {
    return new Child(command, Redirect.INHERIT, false).process.waitFor();
  }

  /** Starts a server. Call {@link #awaitLine} next. */
  public static Child start(List<String> command) throws IOException {
    return new Child(command, Redirect.PIPE, false);
  }

  /** Like {@link #start}, for a server that reports on standard error as it goes. */
  public static Child startQuietly(List<String> command) throws IOException {
    return new Child(command, Redirect.PIPE, true);
  }

  public static void stopAll() {
    STARTED.forEach(Child::stop);
  }

  /** Ends the program as a crash would. */
  public void kill() {
    processes().forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  public long javaPid() {
    return processes().stream()
        .filter(each -> each.info().command().orElse("").endsWith("java"))
        .findFirst()
        .orElseThrow()
        .pid();
  }

  /**
   * Returns the first line of output that holds {@code marker}, and sends later lines to {@code
   * rest}.
   *
   * @throws IOException with the output, if the program ends first
   */
  public String awaitLine(String marker, Consumer<String> rest) throws IOException {
    BufferedReader output = process.inputReader();
    StringBuilder seen = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.contains(marker)) {
        Thread.ofPlatform().daemon().start(() -> output.lines().forEach(rest));
        return line;
      }
      seen.append('\n').append(line);
    }
    throw new IOException("the server ended before it was ready" + seen);
  }

  List<ProcessHandle> processes() {
    return process.descendants().toList();
  }

  /** Asks the program to end and waits for it, so that a profiler can write its file. */
  public void stop() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process.onExit().join();
  }
}
