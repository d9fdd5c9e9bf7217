package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** One run of a job's command. Each pipe has a thread, so that none can fill and stall another. */
final class Child {
  private static final int MAX_OUTPUT_BYTES = JsonLines.DEFAULT_MAX_LINE_BYTES;

  /** How much of the end of standard error is kept to explain a failure. */
  private static final int MAX_TAIL_BYTES = 500;

  /** How long a process has between SIGTERM and SIGKILL. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Process process;
  private volatile byte[] errorTail = new byte[0];

  private Child(Process process) {
    this.process = process;
  }

  /**
   * Runs a command to its end, passing its standard error on, and returns its standard output.
   *
   * @throws IOException if it fails, saying how
   * @throws InterruptedException once the command and its descendants have been ended
   */
  static byte[] run(ProcessBuilder command, byte[] input, PrintStream err)
      throws IOException, InterruptedException {
    Child child = new Child(command.start());
    try {
      return child.communicate(input, err);
    } catch (ExecutionException e) {
      throw new IOException("cannot read the command's output: " + e.getCause(), e);
    } finally {
      if (child.process.isAlive()) {
        child.end();
      }
    }
  }

  private byte[] communicate(byte[] input, PrintStream err)
      throws IOException, InterruptedException, ExecutionException {
    start(() -> feed(input));
    Thread errors = start(() -> relayErrors(err));
    FutureTask<byte[]> reading = new FutureTask<>(this::readOutput);
    start(reading);
    byte[] output = reading.get();
    if (output.length > MAX_OUTPUT_BYTES) {
      throw new IOException("the command printed more than " + Words.size(MAX_OUTPUT_BYTES));
    }
    int status = process.waitFor();
    // Something that the command left running may keep standard error open for good.
    errors.join(GRACE);
    if (status != 0) {
      String lastWords =
          new String(errorTail, UTF_8).strip().lines().reduce("", (_, last) -> ": " + last);
      throw new IOException("the command exited with status " + status + lastWords);
    }
    return output;
  }

  /** Platform threads, because blocking on a pipe would tie up a virtual thread's carrier. */
  private static Thread start(Runnable task) {
    return Thread.ofPlatform().name("dengon-pipe").daemon().start(task);
  }

  private void feed(byte[] input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException e) {
      // A command does not have to read its input.
    }
  }

  private byte[] readOutput() throws IOException {
    try (InputStream out = process.getInputStream()) {
      return out.readNBytes(MAX_OUTPUT_BYTES + 1);
    }
  }

  private void relayErrors(PrintStream err) {
    byte[] chunk = new byte[8192];
    try (InputStream errors = process.getErrorStream()) {
      for (int length = errors.read(chunk); length >= 0; length = errors.read(chunk)) {
        byte[] before = errorTail;
        byte[] all =
            ByteBuffer.allocate(before.length + length).put(before).put(chunk, 0, length).array();
        errorTail = Arrays.copyOfRange(all, Math.max(0, all.length - MAX_TAIL_BYTES), all.length);
        err.write(chunk, 0, length);
      }
    } catch (IOException e) {
      // The exit status still tells how the command went.
    }
  }

  /** Descendants are listed first, since they cannot be found once their parent has gone. */
  private void end() {
    List<ProcessHandle> family = withDescendants(process.toHandle()).toList();
    family.forEach(ProcessHandle::destroy);
    try {
      CompletableFuture.allOf(
              family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
          .get(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      family.stream()
          .filter(ProcessHandle::isAlive)
          .flatMap(Child::withDescendants)
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static Stream<ProcessHandle> withDescendants(ProcessHandle parent) {
    return Stream.concat(Stream.of(parent), parent.descendants());
  }
}
