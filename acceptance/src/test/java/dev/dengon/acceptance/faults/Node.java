package dev.dengon.acceptance.faults;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** One member: a data directory, and the process that serves it whenever there is one. */
final class Node {
  final String name;
  final int site;
  final Path data;

  private final Launch launch;
  private final List<String> arguments;
  private final Path log;
  private final Queue<String> said = new ConcurrentLinkedQueue<>();
  private Process process;
  private Thread listener;

  Node(String name, int site, Path directory, Launch launch, List<String> options) {
    this.name = name;
    this.site = site;
    this.data = directory.resolve(name);
    this.log = directory.resolve(name + ".log");
    this.launch = launch.with("-D" + SiteNames.OWN_SITE + "=" + site);
    this.arguments =
        Stream.concat(Stream.of("serve", "--data", data.toString()), options.stream()).toList();
  }

  void start() throws IOException {
    said.clear();
    process = launch.start(arguments);
    BufferedReader output = process.inputReader();
    listener = Thread.ofPlatform().daemon().start(() -> listen(output));
  }

  /** The log is written from here, where a limit on the node's files does not reach it. */
  private void listen(BufferedReader output) {
    try (output;
        var copy = new PrintWriter(Files.newBufferedWriter(log, CREATE, APPEND), true)) {
      for (String line; (line = output.readLine()) != null; ) {
        said.add(line);
        copy.println(LocalTime.now(ZoneOffset.UTC) + " " + line);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns what the latest process has printed. */
  String output() {
    return String.join("\n", said);
  }

  boolean isReady() {
    return !hasEnded() && said.stream().anyMatch(line -> line.startsWith("ready"));
  }

  /** Once this is true, {@link #output} is complete. */
  boolean hasEnded() {
    return !listener.isAlive() && !process.isAlive();
  }

  void requireRunning() {
    if (hasEnded()) {
      throw new AssertionError(
          "%s ended with status %d:\n%s".formatted(name, process.exitValue(), output()));
    }
  }

  /** Sends SIGKILL, and does not wait. */
  void kill() {
    // Under another program, Java is a child.
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }

  void awaitEnd() {
    Patience.await(name + " to end", this::hasEnded);
  }

  void signal(String signal) throws IOException, InterruptedException {
    Programs.run("kill", "-s", signal, Long.toString(process.pid()));
  }

  /** Makes every write to a file fail from this offset on, until the process ends. */
  void limitFileSize(long bytes) throws IOException, InterruptedException {
    Programs.run("prlimit", "--pid", Long.toString(process.pid()), "--fsize=" + bytes);
  }

  /** Names the snapshots that are there now. {@code File} puts up with ones that vanish. */
  List<String> snapshots() {
    return Stream.ofNullable(data.resolve("raft").toFile().listFiles())
        .flatMap(Stream::of)
        .flatMap(group -> Stream.ofNullable(new File(group, "sm").listFiles()))
        .flatMap(Stream::of)
        .filter(file -> file.getName().matches("snapshot\\.\\d+_\\d+"))
        .map(String::valueOf)
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
