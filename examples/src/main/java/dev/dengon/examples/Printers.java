package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.patterns.Semaphore;
import java.time.Duration;

/** A counting semaphore. A user who died while printing would not keep a printer. */
final class Printers {
  private static final int PRINTERS = 3;
  private static final int USERS = 12;

  private Printers() {}

  static void run(Space space, Report report) throws InterruptedException {
    Occupancy printing = new Occupancy();

    Parallel.run(
        USERS,
        _ -> {
          try (var _ = Semaphore.open(space, "printers", PRINTERS).acquire()) {
            printing.use(Duration.ofMillis(20));
          }
        });

    report.say(USERS + " users printed, up to " + printing.peak() + " at once");
    report.check("never more than " + PRINTERS + " at once", printing.peak() <= PRINTERS);
    long free = Semaphore.open(space, "printers", PRINTERS).available();
    report.check("every printer is free again", free, (long) PRINTERS);
  }
}
