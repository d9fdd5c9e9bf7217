package dev.dengon.patterns;

/**
 * A stretch of one thread's work that others may interrupt. Once the stretch has ended, no
 * interrupt of it reaches the thread, however late it comes.
 */
final class Interruption {
  private final Thread thread = Thread.currentThread();
  private boolean ended;
  private boolean interrupted;

  synchronized void interrupt() {
    if (!ended) {
      interrupted = true;
      thread.interrupt();
    }
  }

  /** Called by the thread itself. Clears its flag and returns whether {@link #interrupt} came. */
  synchronized boolean end() {
    ended = true;
    var _ = Thread.interrupted();
    return interrupted;
  }
}
