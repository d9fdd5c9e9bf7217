package dev.dengon.acceptance.faults;

import static java.time.Duration.ofMillis;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.faults.Step.Verb;
import dev.dengon.acceptance.support.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Makes random calls on one space, one at a time, and records what it is told. */
final class Caller {
  static final Template OUTPUTS = Template.of("done", Long.class, Long.class);

  private static final int BUSY_KEYS = 2;
  private static final int TICKS_PER_KEPT_KEY = 5000;
  private static final Duration WAIT = ofMillis(100);

  private interface Fetch {
    Optional<Tuple> from(Template template) throws InterruptedException;
  }

  private final Space space;
  private final String spaceName;
  private final ClaimOptions terms;
  private final Records records;
  private final Random random;

  Caller(Space space, String spaceName, ClaimOptions terms, Records records, long seed) {
    this.space = space;
    this.spaceName = spaceName;
    this.terms = terms;
    this.records = records;
    this.random = new Random(seed);
  }

  /** Takes outnumber writes on the busy keys, so those are often empty and callers often wait. */
  void callOnce() throws InterruptedException {
    String key = spaceName + "/" + random.nextInt(BUSY_KEYS);
    switch (random.nextInt(16)) {
      case 0, 1, 2, 3 -> write(key);
      case 4, 5, 6 -> fetch(key, Verb.TAKE, space::tryTake);
      case 7, 8 -> fetch(key, Verb.TAKE, template -> space.take(template, WAIT));
      case 9, 10 -> fetch(key, Verb.READ, space::tryRead);
      case 11 -> fetch(key, Verb.READ, template -> space.read(template, WAIT));
      // Nobody takes these before the end, so they have to outlast every later fault.
      case 12 -> write(spaceName + "/kept-" + records.tick() / TICKS_PER_KEPT_KEY);
      case 13 -> writeJob();
      default -> work(random.nextInt(40), random.nextInt(8) != 0);
    }
  }

  void writeAndTake() throws InterruptedException {
    write(spaceName + "/0");
    fetch(spaceName + "/0", Verb.TAKE, space::tryTake);
  }

  private void write(String key) {
    long start = records.tick();
    Tuple item = Records.item(key, start);
    try {
      space.write(item);
      records.answered(key, Verb.WRITE, start, Optional.of(item));
    } catch (OutcomeUnknownException e) {
      records.history.add(new Step(key, Verb.WRITE, start, start, Step.UNKNOWN));
      throw e;
    }
  }

  private void fetch(String key, Verb verb, Fetch fetch) throws InterruptedException {
    long start = records.tick();
    try {
      records.answered(key, verb, start, fetch.from(Records.itemOf(key)));
    } catch (OutcomeUnknownException e) {
      records.history.add(new Step(key, verb, Step.NONE, start, Step.UNKNOWN));
      throw e;
    }
  }

  private void writeJob() {
    long job = records.tick();
    try {
      space.write(Jobs.job(job));
      records.jobs.wrote(job, true);
    } catch (OutcomeUnknownException e) {
      records.jobs.wrote(job, false);
      throw e;
    }
  }

  /** Claims a job if one comes soon, holds it for a while, and commits or aborts. */
  void work(long holdMillis, boolean commits) throws InterruptedException {
    Optional<Claim> claimed = space.claim(List.of(Input.take(Jobs.JOB)), terms, WAIT);
    if (claimed.isPresent()) {
      try (Claim claim = claimed.get()) {
        var output = new JobLedger.Output(claim.tuple().getLong(1), records.tick());
        claim.write(Tuple.of("done", output.job(), output.attempt()));
        Thread.sleep(holdMillis);
        if (commits) {
          commit(claim, output);
        }
      }
    }
  }

  private void commit(Claim claim, JobLedger.Output output) {
    try {
      claim.commit();
      records.jobs.committed(output, true);
    } catch (OutcomeUnknownException e) {
      records.jobs.committed(output, false);
      throw e;
    }
  }
}
