package dev.dengon.acceptance.jobs;

import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.below;
import static dev.dengon.Match.regex;
import static dev.dengon.Match.rest;
import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DeadLetter;
import dev.dengon.Input;
import dev.dengon.SpaceClosedException;
import dev.dengon.Template;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each job is done once, by workers that run as threads. */
class JobsTest extends Contract {
  private static final WorkerOptions FOUR = WorkerOptions.DEFAULT.withConcurrency(4);

  private static void finish(Claim claim) {
    claim.write(done(claim.tuple().getLong(1)));
  }

  @Test
  void workersThatAbandonClaimsAtRandomCommitEachOf10000JobsOnce() {
    int count = 10_000;
    space.writeAll(jobs(count));
    AtomicInteger abandoned = new AtomicInteger();

    List<Call<Boolean>> workers =
        IntStream.range(0, 8)
            .mapToObj(seed -> Call.start(() -> workCarelessly(seed, abandoned)))
            .toList();
    // A cluster on a busy machine may need long for all, but is never stuck for long.
    for (int tenths = 1; tenths <= 10; tenths++) {
      int goal = count * tenths / 10;
      await(
          () -> {
            advance(ofMillis(100));
            return workers.stream().anyMatch(Call::isDone) || other.count(DONE) >= goal;
          });
    }
    awaitWaiters(other, 8);
    space.close();

    workers.forEach(Call::result);
    assertThat(abandoned).hasValueGreaterThan(100);
    Jobs.assertEachOnce(other.takeAll(DONE), count);
    assertThat(other.admin().dump()).isEmpty();
  }

  private boolean workCarelessly(int seed, AtomicInteger abandoned) throws InterruptedException {
    Random random = new Random(seed);
    while (true) {
      try {
        Claim claim = space.claim(List.of(Input.take(JOB)), LAPSING);
        finish(claim);
        switch (random.nextInt(50)) {
          case 0 -> abandoned.incrementAndGet();
          case 1 -> claim.renew();
          default -> claim.commit();
        }
      } catch (TransactionLostException expected) {
        // The clock outran this worker, and another will do the job.
      } catch (SpaceClosedException e) {
        return true;
      }
    }
  }

  @Test
  void aHealthyJobThatRunsFiveTimesItsLeaseIsDeliveredOnce() throws Exception {
    useRealTime();
    Duration lease = ofSeconds(1);
    AtomicInteger deliveries = new AtomicInteger();
    space.write(job(1));

    try (Workers _ =
        Workers.start(
            space,
            JOB,
            FOUR.withClaim(ClaimOptions.DEFAULT.withLease(lease)),
            claim -> {
              deliveries.incrementAndGet();
              Thread.sleep(lease.multipliedBy(5));
              finish(claim);
            })) {
      assertThat(other.read(DONE, PATIENCE)).contains(done(1));
    }

    assertThat(deliveries).hasValue(1);
    assertThat(contents()).containsExactly(done(1));
  }

  @Test
  void aJobDelayedForLongerThanTheLeaseIsDeliveredOnce() throws InterruptedException {
    Queue<Integer> attempts = new ConcurrentLinkedQueue<>();
    space.write(job(1), PLAIN.withDelay(ofSeconds(30)));

    try (Workers _ =
        Workers.start(
            space,
            JOB,
            FOUR,
            claim -> {
              attempts.add(claim.attempt());
              finish(claim);
            })) {
      awaitWaiters(other, 4);
      advance(ofMillis(29_999));
      assertThat(attempts).isEmpty();
      advance(ofMillis(1));
      other.read(DONE);
      advance(ofSeconds(30));
    }

    assertThat(attempts).containsExactly(1);
    assertThat(contents()).containsExactly(done(1));
  }

  @Test
  void of200JobsEveryTenthFailsAndExactly20AreDeadLetters() throws IOException {
    useRealTime();
    AtomicInteger runs = new AtomicInteger();
    space.writeAll(jobs(200));

    try (Workers _ =
        Workers.start(
            space,
            JOB,
            FOUR.withBackoff(ofMillis(1), ofMillis(10)),
            claim -> {
              runs.incrementAndGet();
              finish(claim);
              if (claim.tuple().getLong(1) % 10 == 0) {
                throw new IOException("attempt " + claim.attempt() + " failed");
              }
            })) {
      await(() -> other.admin().dump().stream().noneMatch(write -> JOB.matches(write.tuple())));
    }

    List<DeadLetter> dead = other.admin().deadLetters(JOB);
    assertThat(dead).hasSize(20).allMatch(letter -> letter.tuple().getLong(1) % 10 == 0);
    assertThat(dead).map(DeadLetter::attempts).containsOnly(5);
    assertThat(dead).map(DeadLetter::error).containsOnly("attempt 5 failed");
    Jobs.assertEachOnce(
        Stream.concat(contents().stream(), dead.stream().map(DeadLetter::tuple)).toList(), 200);
    assertThat(runs).hasValue(180 + 20 * 5);
  }

  @Test
  void workersWithOverlappingTemplatesNeverHoldTheSameTuple() {
    int count = 1_000;
    List<List<Input>> overlapping =
        List.of(
            List.of(Input.take(JOB)),
            List.of(Input.take(Template.of("job", below(700)))),
            List.of(Input.take(Template.of(regex("^j"), atLeast(300)))),
            List.of(Input.take(Template.of("job", rest())), Input.take(JOB)));
    Set<Tuple> held = ConcurrentHashMap.newKeySet();
    Queue<Tuple> heldTwice = new ConcurrentLinkedQueue<>();
    Workers.Handler handler =
        claim -> {
          claim.tuples().stream().filter(tuple -> !held.add(tuple)).forEach(heldTwice::add);
          claim.tuples().forEach(tuple -> claim.write(done(tuple.getLong(1))));
          claim.renew();
          claim.tuples().forEach(held::remove);
          if (claim.fence() % 3 == 0) {
            claim.release();
          }
        };
    List<Workers> teams =
        overlapping.stream()
            .map(inputs -> Workers.start(host.open(NAME), inputs, FOUR, handler))
            .toList();

    jobs(count).forEach(space::write);
    await(() -> other.count(DONE) >= count);
    teams.forEach(Workers::close);

    assertThat(heldTwice).isEmpty();
    Jobs.assertEachOnce(contents(), count);
  }
}
