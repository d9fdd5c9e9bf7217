package dev.dengon.memory;

import dev.dengon.Limits;
import dev.dengon.Space;
import dev.dengon.command.SpaceNames;
import dev.dengon.engine.Engine;
import dev.dengon.spi.BackoffLock;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An engine shared by threads. It is called under a lock; callers whose waits it ends are woken
 * after the lock is released. The clock is read only while something depends on it, since reading
 * it costs about as much as a write.
 */
public final class MemorySpaces {
  /** How stale the time may be where it only tells since when someone waits or holds. */
  private static final long ROUGH_MILLIS = 20;

  final Engine engine;
  final Clock clock;

  private final BackoffLock lock = new BackoffLock();

  // Guarded by the lock.
  private @Nullable List<Call> toWake;
  private Clock.@Nullable Alarm alarm;
  private long alarmTime = Durations.FOREVER;
  private int clientCount;

  /** Whether the engine's time was read within the last {@link #ROUGH_MILLIS}. */
  private volatile boolean timeIsRoughlyRight;

  public MemorySpaces(Limits limits, Clock clock) {
    this.engine = new Engine(limits, clock.now());
    this.clock = clock;
  }

  /** Returns a new client of the space with this name. */
  public Space open(String name) {
    return open(name, () -> {});
  }

  Space open(String name, Runnable afterClose) {
    enter(false);
    try {
      return new MemorySpace(
          new MemoryBackend(
              this,
              engine.open(SpaceNames.check(name), "local-" + ++clientCount, true),
              afterClose));
    } finally {
      exit();
    }
  }

  void drop(String name) {
    enter(false);
    try {
      engine.drop(name);
    } finally {
      exit();
    }
  }

  /** Takes the lock, and brings the engine up to date if a timer or the caller needs the time. */
  void enter(boolean needsTime) {
    lock.lock();
    if (needsTime || engine.dependsOnTime()) {
      advance();
    }
  }

  /** Like {@link #enter}, for a caller that only notes the time for status reports. */
  void enterNotingTime() {
    boolean stale = !timeIsRoughlyRight;
    enter(stale);
    if (stale && !timeIsRoughlyRight) {
      timeIsRoughlyRight = true;
      clock.at(Durations.after(clock.now(), ROUGH_MILLIS), () -> timeIsRoughlyRight = false);
    }
  }

  private void advance() {
    try {
      engine.advance(clock.now());
    } catch (RuntimeException | Error e) {
      lock.unlock();
      throw e;
    }
  }

  void exit() {
    if (toWake == null && engine.nextDeadline() >= alarmTime) {
      lock.unlock();
    } else {
      exitWithWork();
    }
  }

  private void exitWithWork() {
    List<Call> answered = toWake;
    toWake = null;
    try {
      setAlarm();
    } finally {
      lock.unlock();
    }
    for (int i = 0; answered != null && i < answered.size(); i++) {
      answered.get(i).wake();
    }
  }

  /** Wakes the call's owner once the lock is released. */
  void wakeLater(Call call) {
    if (toWake == null) {
      toWake = new ArrayList<>(2);
    }
    toWake.add(call);
  }

  /** An alarm is only ever moved forward. One that rings early finds nothing to do. */
  private void setAlarm() {
    long deadline = engine.nextDeadline();
    if (deadline < alarmTime) {
      if (alarm != null) {
        alarm.cancel();
      }
      alarmTime = deadline;
      alarm = clock.at(deadline, this::ring);
    }
  }

  private void ring() {
    enter(true);
    if (alarm != null) {
      alarm.cancel();
    }
    alarm = null;
    alarmTime = Durations.FOREVER;
    exit();
  }
}
