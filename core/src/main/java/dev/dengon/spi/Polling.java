package dev.dengon.spi;

/**
 * Decides whether to poll briefly before sleeping. Being put to sleep and woken costs more
 * processor time than a quick answer takes to come, so polling pays while answers are quick. Each
 * wait that polling does not end doubles the number of waits that go without. For one thread at a
 * time.
 */
public final class Polling {
  private static final long NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 60_000 : 0;
  private static final int MAX_SKIPS = 255;

  private long deadline;
  private int penalty;
  private int skips;

  /** Begins a wait, and returns whether to poll in it. */
  public boolean start() {
    if (skips > 0 || NANOS == 0) {
      skips = Math.max(0, skips - 1);
      return false;
    }
    deadline = System.nanoTime() + NANOS;
    return true;
  }

  /** Follows a poll that found nothing. Gives way to other threads, and says whether to go on. */
  @SuppressWarnings("ThreadPriorityCheck")
  public boolean again() {
    if (System.nanoTime() - deadline < 0) {
      Thread.yield();
      return true;
    }
    backOff();
    return false;
  }

  private void backOff() {
    skips = penalty;
    penalty = Math.min(2 * penalty + 1, MAX_SKIPS);
  }

  /** Follows a poll that found what it waited for. */
  public void succeeded() {
    if (System.nanoTime() - deadline < 0) {
      penalty /= 2;
    } else {
      // Other threads had the processor meanwhile, and a sleeper would have been let in sooner.
      backOff();
    }
  }
}
