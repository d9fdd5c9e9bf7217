package dev.dengon.raft;

import java.lang.reflect.Method;

/** Keeps what Ratis brings along from writing to the standard error of a user's program. */
final class Quiet {
  private Quiet() {}

  /**
   * Ratis's copy of Protocol Buffers calls sun.misc.Unsafe and has no switch against it, so the JVM
   * would print a warning that the user can do nothing about. It prints that once, and is told here
   * that it has. A user's own --sun-misc-unsafe-memory-access stays in force.
   */
  static void beforeRatis() {
    if (System.getProperty("sun.misc.unsafe.memory.access") == null) {
      try {
        Method warned =
            Class.forName("sun.misc.Unsafe").getDeclaredMethod("trySetMemoryAccessWarned");
        warned.setAccessible(true);
        warned.invoke(null);
      } catch (ReflectiveOperationException anotherJvm) {
        // The warning is harmless.
      }
    }
  }
}
