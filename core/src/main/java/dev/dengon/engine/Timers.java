package dev.dengon.engine;

import dev.dengon.command.Fact;
import dev.dengon.value.Durations;
import java.time.Instant;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The engine's time and its timers: a binary heap from which any timer can be taken out. */
final class Timers {
  private final ArrayList<Timer> heap = new ArrayList<>();
  private long now;
  long setOrder;

  Timers(long now) {
    this.now = now;
  }

  /** Returns nanoseconds since 1970. */
  long now() {
    return now;
  }

  long after(long millis) {
    return Durations.after(now, millis);
  }

  boolean anySet() {
    return !heap.isEmpty();
  }

  long nextDeadline() {
    return heap.isEmpty() ? Durations.FOREVER : heap.getFirst().deadline;
  }

  /** Sets or moves a timer. A deadline of forever unsets it. */
  void set(Timer timer, long deadline) {
    cancel(timer);
    if (deadline != Durations.FOREVER) {
      add(timer, deadline, setOrder++);
    }
  }

  /** Sets a new timer as another one was, down to its place among equal deadlines. */
  void restore(Timer timer, Fact.Alarm alarm) {
    if (alarm.deadline() != Durations.FOREVER) {
      add(timer, alarm.deadline(), alarm.order());
    }
  }

  private void add(Timer timer, long deadline, long order) {
    timer.deadline = deadline;
    timer.setOrder = order;
    heap.add(timer);
    siftUp(timer, heap.size() - 1);
  }

  void cancel(@Nullable Timer timer) {
    if (timer == null || !timer.isSet()) {
      return;
    }
    int slot = timer.heapSlot;
    timer.heapSlot = -1;
    Timer last = heap.removeLast();
    if (slot < heap.size()) {
      siftUp(last, slot);
      siftDown(last, last.heapSlot);
    }
  }

  /**
   * Fires the next timer that is due by {@code time}, at its own deadline, so that nothing depends
   * on how often the clock is read. With none due, moves to {@code time} and returns false.
   */
  boolean fireNext(long time) {
    if (nextDeadline() > time) {
      now = Math.max(now, time);
      return false;
    }
    Timer timer = heap.getFirst();
    now = Math.max(now, timer.deadline);
    cancel(timer);
    timer.fire();
    return true;
  }

  private void siftUp(Timer timer, int slot) {
    for (; slot > 0 && isBefore(timer, heap.get((slot - 1) / 2)); slot = (slot - 1) / 2) {
      place(heap.get((slot - 1) / 2), slot);
    }
    place(timer, slot);
  }

  private void siftDown(Timer timer, int slot) {
    for (int child = 2 * slot + 1; child < heap.size(); child = 2 * slot + 1) {
      if (child + 1 < heap.size() && isBefore(heap.get(child + 1), heap.get(child))) {
        child++;
      }
      if (!isBefore(heap.get(child), timer)) {
        break;
      }
      place(heap.get(child), slot);
      slot = child;
    }
    place(timer, slot);
  }

  private void place(Timer timer, int slot) {
    heap.set(slot, timer);
    timer.heapSlot = slot;
  }

  private static boolean isBefore(Timer a, Timer b) {
    return a.deadline != b.deadline ? a.deadline < b.deadline : a.setOrder < b.setOrder;
  }

  static Instant toInstant(long nanos) {
    return Instant.ofEpochMilli(nanos / 1_000_000);
  }
}
