package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Standard output, as UTF-8 lines. Unlike a {@link PrintStream}, it tells when a write fails. */
final class Printer {
  /** Standard output would not take what was printed. */
  static final class Failure extends UncheckedIOException {
    private Failure(IOException cause) {
      super("cannot write to standard output: " + cause.getMessage(), cause);
    }

    /** Returns whether the reader left, as {@code head} does, which is nobody's mistake. */
    boolean isBrokenPipe() {
      return String.valueOf(getMessage()).endsWith("Broken pipe");
    }
  }

  private final OutputStream out;

  Printer(OutputStream out) {
    this.out = new BufferedOutputStream(out, 1 << 16);
  }

  void line(String text) {
    try {
      out.write(text.getBytes(UTF_8));
      out.write('\n');
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  PrintStream asPrintStream() {
    return new PrintStream(out, true, UTF_8);
  }
}
