package dev.dengon.examples;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Watches, from outside the space, how many threads use something at once. */
final class Occupancy {
  private final AtomicInteger now = new AtomicInteger();
  private final AtomicInteger peak = new AtomicInteger();

  /** Stands for work that takes a while. */
  void use(Duration time) throws InterruptedException {
    peak.accumulateAndGet(now.incrementAndGet(), Math::max);
    try {
      Thread.sleep(time);
    } finally {
      now.decrementAndGet();
    }
  }

  int peak() {
    return peak.get();
  }
}
