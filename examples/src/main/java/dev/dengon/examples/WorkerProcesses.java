package dev.dengon.examples;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVMs that run {@link WordCountWorker}. None outlives this one, however it ends. */
final class WorkerProcesses implements AutoCloseable {
  /** More deaths than this mean that workers cannot run here at all. */
  private static final int MAX_DEATHS = 10;

  private final ProcessBuilder launcher;
  private final int wanted;
  private final Report report;
  private final List<Process> running = new ArrayList<>();
  private int deaths;

  WorkerProcesses(String url, int wanted, Report report) {
    this.wanted = wanted;
    this.report = report;
    this.launcher =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                WordCountWorker.class.getName(),
                url)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT);
  }

  /** Called by a worker. The system closes its standard input when the parent ends. */
  static void exitWithParent() {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
              } catch (IOException e) {
                System.err.println("lost the pipe from the master: " + e.getMessage());
              }
              Runtime.getRuntime().halt(0);
            });
  }

  /** Starts the workers that are missing, at first all of them. */
  void keepRunning() throws IOException {
    for (Process dead : running.stream().filter(process -> !process.isAlive()).toList()) {
      running.remove(dead);
      report.note("process " + dead.pid() + " ended with status " + dead.exitValue());
      if (++deaths > MAX_DEATHS) {
        throw new IOException("the worker processes keep dying");
      }
    }
    while (running.size() < wanted) {
      running.add(launcher.start());
    }
  }

  @Override
  public void close() {
    running.forEach(Process::destroyForcibly);
    running.forEach(process -> process.onExit().join());
  }
}
