package dev.dengon.patterns;

import java.time.Duration;

/** A delay that doubles with each failure, up to a maximum. */
record Backoff(Duration first, Duration max) {
  /** Returns the delay after this many failures in a row, counted from 1. */
  Duration after(int failures) {
    Duration delay = first;
    for (int i = 1; i < failures && delay.isPositive(); i++) {
      if (delay.compareTo(max.dividedBy(2)) > 0) {
        return max;
      }
      delay = delay.multipliedBy(2);
    }
    return delay;
  }
}
