package dev.dengon.patterns;

/** Finishes a step that must not be left half done. */
final class Uninterruptibly {
  /** A call that has changed nothing when it throws. */
  interface Step<T> {
    T call() throws InterruptedException;
  }

  private Uninterruptibly() {}

  /** Repeats the step until no interrupt stops it, then sets the flag again if one came. */
  static <T> T call(Step<T> step) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return step.call();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
