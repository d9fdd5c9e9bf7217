package dev.dengon.cli;

import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * What a command has of the process around it.
 *
 * @param terminal whether standard error is a terminal
 * @param signals see {@link #interruptOnSignal}
 */
record Shell(
    InputStream in,
    Printer out,
    PrintStream err,
    Map<String, String> environment,
    boolean terminal,
    BiConsumer<Duration, Runnable> signals) {

  /** Says something to the user, on standard error. */
  void say(String message) {
    err.println(message);
  }

  void complain(String message) {
    say("dengon: " + message);
  }

  /** From now on SIGINT and SIGTERM interrupt this thread, and give it this long to finish. */
  void interruptOnSignal(Duration patience) {
    interruptOnSignal(patience, () -> {});
  }

  /** The same, with something to do on another thread if this one does not finish in time. */
  void interruptOnSignal(Duration patience, Runnable ifLate) {
    signals.accept(patience, ifLate);
  }
}
