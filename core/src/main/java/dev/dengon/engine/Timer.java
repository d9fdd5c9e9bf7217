package dev.dengon.engine;

import dev.dengon.command.Fact;

/** Something that happens at a time: every lease, delay and timeout is one. */
abstract class Timer {
  long deadline;

  /** Breaks ties between equal deadlines in the order they were set. */
  long setOrder;

  /** The position in the heap, or -1 while not set. */
  int heapSlot = -1;

  final boolean isSet() {
    return heapSlot >= 0;
  }

  final Fact.Alarm alarm() {
    return isSet() ? new Fact.Alarm(deadline, setOrder) : Fact.Alarm.NEVER;
  }

  abstract void fire();
}
