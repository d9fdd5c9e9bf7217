package dev.dengon.examples;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Objects;

/** Where an example prints, and has its results checked. Any thread may use it. */
final class Report {
  private final PrintStream out;
  private final PrintStream err;
  private volatile boolean checked;
  private volatile boolean wrong;

  Report(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  void say(String line) {
    out.println(line);
  }

  /** Prints what is no part of the result. */
  void note(String line) {
    err.println(line);
  }

  void check(String claim, Object actual, Object expected) {
    if (Objects.deepEquals(actual, expected)) {
      check(claim, true);
    } else {
      check(
          claim + ": got and expected " + Arrays.deepToString(new Object[] {actual, expected}),
          false);
    }
  }

  void check(String claim, boolean holds) {
    checked = true;
    if (holds) {
      say("ok: " + claim);
    } else {
      fail("WRONG: " + claim);
    }
  }

  void fail(String reason) {
    wrong = true;
    note(reason);
  }

  /** Returns whether something was checked, and nothing failed. */
  boolean isRight() {
    return checked && !wrong;
  }
}
