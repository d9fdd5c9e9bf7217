package dev.dengon.acceptance.faults;

import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.faults.Step.Verb;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** All that the callers of one run were told. */
final class Records {
  static final Template ITEMS = Template.of("item", String.class, Long.class, String.class);

  final JobLedger jobs = new JobLedger();
  final Queue<Step> history = new ConcurrentLinkedQueue<>();

  /** Violations that show in a single call. */
  final Queue<String> violations = new ConcurrentLinkedQueue<>();

  private final AtomicLong ticks = new AtomicLong();

  /** Returns a number higher than all before it, to tell the time by or to name something. */
  long tick() {
    return ticks.incrementAndGet();
  }

  /** The padding fills the log, so that snapshots come, and shows damage that is served. */
  static Tuple item(String key, long number) {
    return Tuple.of("item", key, number, (number + ".").repeat((int) (number % 200)));
  }

  static Template itemOf(String key) {
    return Template.of("item", key, Long.class, String.class);
  }

  /** Records a call that has just returned. */
  void answered(String key, Verb verb, long start, Optional<Tuple> tuple) {
    long number = tuple.map(item -> item.getLong(2)).orElse(Step.NONE);
    history.add(new Step(key, verb, number, start, tick()));
    if (tuple.isPresent() && !tuple.get().equals(item(key, number))) {
      violations.add("damaged: " + tuple.get());
    }
  }
}
