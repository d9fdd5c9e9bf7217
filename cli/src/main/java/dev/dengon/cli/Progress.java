package dev.dengon.cli;

import java.util.function.LongSupplier;

/** A progress bar on one line of a terminal. It appears only once a job has turned out long. */
final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = 500_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int WIDTH = 30;
  private static final String ERASE_TO_END = "\033[K";

  private final Shell shell;
  private final long totalBytes;
  private final LongSupplier nanoTime;
  private long nextDraw;
  private boolean drawn;

  /** With a total of 0, which stands for unknown, it shows the counts alone. */
  Progress(Shell shell, long totalBytes, LongSupplier nanoTime) {
    this.shell = shell;
    this.totalBytes = totalBytes;
    this.nanoTime = nanoTime;
    this.nextDraw = nanoTime.getAsLong() + QUIET_NANOS;
  }

  void show(long bytes, long tuples) {
    long now = nanoTime.getAsLong();
    if (shell.terminal() && now - nextDraw >= 0) {
      nextDraw = now + REDRAW_NANOS;
      drawn = true;
      draw(bar(bytes) + Words.count(tuples, "tuple") + ", " + Words.size(bytes));
    }
  }

  private String bar(long bytes) {
    if (totalBytes == 0) {
      return "";
    }
    int percent = Math.clamp(100 * bytes / totalBytes, 0, 100);
    int filled = percent * WIDTH / 100;
    return "[%s%s] %3s%%  ".formatted("#".repeat(filled), "-".repeat(WIDTH - filled), percent);
  }

  private void draw(String text) {
    shell.err().print("\r" + text + ERASE_TO_END);
    shell.err().flush();
  }

  @Override
  public void close() {
    if (drawn) {
      draw("");
    }
  }
}
