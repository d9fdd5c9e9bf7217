package dev.dengon.cli;

import dev.dengon.value.Durations;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Turns the signals that end a JVM into an interrupt, so that a command can end in good order. */
final class Signals {
  private final CompletableFuture<Integer> status = new CompletableFuture<>();

  void interruptThisThread(Duration patience, Runnable ifLate) {
    Thread command = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> stop(command, patience, ifLate), "dengon-stop"));
  }

  void commandEnded(int exitStatus) {
    status.complete(exitStatus);
  }

  /** Unless this halts the JVM, it exits with the signal's own status. */
  private void stop(Thread command, Duration patience, Runnable ifLate) {
    if (!status.isDone()) {
      command.interrupt();
    }
    try {
      int exitStatus = status.get(Durations.toMillis(patience), TimeUnit.MILLISECONDS);
      if (exitStatus != Exit.INTERRUPTED) {
        Runtime.getRuntime().halt(exitStatus);
      }
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      ifLate.run();
    }
  }
}
