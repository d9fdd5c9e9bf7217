package dev.dengon.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for short sections, not reentrant and not fair. A thread that finds it taken stays away
 * for longer each time, so the holder runs a burst of calls with the data in its own cache.
 *
 * <p>It has no queue, so unlocking is a plain store, and a virtual thread that waits for a carrier
 * holds up nobody behind it.
 */
public final class BackoffLock {
  private static final VarHandle HELD;

  private static final int FIRST_SPINS = 16;
  private static final int MAX_SPINS = 512;
  private static final long FIRST_SLEEP_NANOS = 20_000;
  private static final long MAX_SLEEP_NANOS = 2_000_000;

  static {
    try {
      HELD = MethodHandles.lookup().findVarHandle(BackoffLock.class, "held", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private volatile boolean held;

  public void lock() {
    if (!HELD.compareAndSet(this, false, true)) {
      lockAfterWaiting();
    }
  }

  public void unlock() {
    HELD.setRelease(this, false);
  }

  private boolean tryLock() {
    return !held && HELD.compareAndSet(this, false, true);
  }

  private void lockAfterWaiting() {
    for (int spins = FIRST_SPINS; spins <= MAX_SPINS; spins *= 2) {
      for (int i = 0; i < spins; i++) {
        Thread.onSpinWait();
      }
      if (tryLock()) {
        return;
      }
    }
    // The holder has lost its processor, or is in a long call.
    boolean interrupted = false;
    for (long sleep = FIRST_SLEEP_NANOS; !tryLock(); sleep = Math.min(2 * sleep, MAX_SLEEP_NANOS)) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(this, sleep);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
