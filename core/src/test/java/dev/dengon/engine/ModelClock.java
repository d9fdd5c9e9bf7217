package dev.dengon.engine;

import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The model's time, in nanoseconds. Alarms that are due together ring in the order they were set.
 */
final class ModelClock {
  static final class Alarm {
    final long time;
    private final Runnable action;

    private Alarm(long time, Runnable action) {
      this.time = time;
      this.action = action;
    }
  }

  private final List<Alarm> alarms = new ArrayList<>();
  long now;

  long in(long millis) {
    return millis == Durations.FOREVER ? millis : now + millis * 1_000_000;
  }

  Alarm at(long time, Runnable action) {
    Alarm alarm = new Alarm(time, action);
    alarms.add(alarm);
    return alarm;
  }

  void cancel(Alarm alarm) {
    alarms.remove(alarm);
  }

  boolean ringNext(long until) {
    Alarm next = alarms.stream().min(Comparator.comparingLong(alarm -> alarm.time)).orElse(null);
    if (next == null || next.time > until) {
      now = until;
      return false;
    }
    now = next.time;
    alarms.remove(next);
    next.action.run();
    return true;
  }
}
