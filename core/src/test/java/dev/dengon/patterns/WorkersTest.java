package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DeadLetter;
import dev.dengon.DengonException;
import dev.dengon.Lease;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import java.lang.reflect.Proxy;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkersTest extends Clients {
  private static final Template JOB = Template.of("job", Long.class);
  private static final Template DONE = Template.of("done", Long.class);

  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
  private final WorkerOptions options =
      WorkerOptions.DEFAULT
          .withBackoff(Duration.ofMillis(1), Duration.ofMillis(4))
          .withListener((_, error) -> failures.add(error));

  private void writeJobs(int count) {
    space.writeAll(upTo(count).stream().map(id -> Tuple.of("job", id)).toList());
  }

  private static void finish(Claim job) {
    job.write(Tuple.of("done", job.tuple().get(1)));
  }

  @Test
  void jobsCommitOnceAndThoseThatAlwaysFailDie() {
    writeJobs(100);
    Workers.Handler handler =
        job -> {
          finish(job);
          if (job.tuple().getLong(1) == 0) {
            throw new NoSuchFileException("a.txt");
          } else if (job.tuple().getLong(1) == 1) {
            throw new IllegalStateException("no ink");
          }
        };
    try (var _ = Workers.start(space, JOB, options.withConcurrency(4), handler)) {
      eventually(() -> space.count(DONE) == 98 && space.admin().deadLetters(JOB).size() == 2);
    }

    assertThat(space.readAll(DONE)).hasSize(98).doesNotHaveDuplicates();
    assertThat(space.admin().deadLetters(JOB))
        .extracting(DeadLetter::error)
        .containsExactly("java.nio.file.NoSuchFileException: a.txt", "no ink");
    assertThat(failures).hasSize(10);
  }

  @Test
  void theBackoffDoublesUpToItsMaximum() {
    Backoff backoff = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(5));

    assertThat(Stream.of(1, 2, 3, 4, Integer.MAX_VALUE).map(n -> backoff.after(n).toSeconds()))
        .containsExactly(1L, 2L, 4L, 5L, 5L);
  }

  @Test
  void aFailedJobIsKeptBack() {
    writeJobs(1);
    WorkerOptions patient = options.withBackoff(Duration.ofHours(1), Duration.ofHours(1));
    try (var _ = Workers.start(space, JOB, patient, job -> job.tuple().getString(1))) {
      eventually(() -> !failures.isEmpty());
    }

    assertThat(space.admin().status().summary().delayed()).isEqualTo(1);
  }

  @Test
  void closingLetsTheRunningJobFinishAndStartsNoOther() throws Exception {
    writeJobs(2);
    Workers workers =
        Workers.start(space, JOB, options, job -> job.write(space.take(Template.of("go"))));
    awaitWaiters(1);
    workers.stop();
    space.write(Tuple.of("go"));
    workers.close();

    assertThat(space.readAll(Template.all())).containsExactly(Tuple.of("job", 1), Tuple.of("go"));
    assertThat(failures).isEmpty();
  }

  @Test
  void aJobGrantedAsTheyStopIsNeverCountedAsFailed() {
    for (int i = 0; i < 200; i++) {
      try (var _ = Workers.start(space, JOB, options.withAttempts(1), WorkersTest::finish)) {
        writeJobs(2);
      }
    }

    assertThat(space.count(JOB) + space.count(DONE)).isEqualTo(400);
  }

  @Test
  void aLostLeaseInterruptsOnlyItsOwnJobWhichDoesNotCommit() throws Exception {
    writeJobs(2);
    Workers.Handler handler =
        job -> {
          while (job.tuple().getLong(1) == 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          job.write(Tuple.of("interrupted", Thread.currentThread().isInterrupted()));
        };
    ClaimOptions brief = ClaimOptions.DEFAULT.withDeadline(Duration.ofSeconds(1)).withAttempts(1);
    try (var _ = Workers.start(space, JOB, options.withClaim(brief), handler)) {
      assertThat(space.take(Template.of("interrupted", Boolean.class)).getBoolean(1)).isFalse();
    }

    assertThat(failures).singleElement().isInstanceOf(TransactionLostException.class);
    assertThat(space.admin().deadLetters(JOB))
        .singleElement()
        .extracting(DeadLetter::attempts)
        .isEqualTo(1);
  }

  @Test
  void aHandlerMayEndItsClaim() throws Exception {
    writeJobs(3);
    AtomicBoolean released = new AtomicBoolean();
    Workers.Handler handler =
        job -> {
          finish(job);
          if (released.getAndSet(true)) {
            job.commit();
          } else {
            job.release();
          }
        };
    Workers workers = Workers.start(space, JOB, options, handler);
    eventually(() -> space.count(DONE) == 3);
    workers.close();
    workers.await();

    assertThat(failures).isEmpty();
  }

  @Test
  void outagesAndAFullSpaceCostAJobNoAttempt() throws Exception {
    writeJobs(1);
    Queue<DengonException> claimErrors =
        new ArrayDeque<>(
            List.of(new UnreachableException("away", null), new OutcomeUnknownException("cut")));
    Space shaky =
        (Space)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Space.class},
                (_, method, args) -> {
                  if (!claimErrors.isEmpty()) {
                    throw claimErrors.remove();
                  }
                  return method.invoke(space, args);
                });
    Workers.Handler handler =
        job -> {
          if (failures.isEmpty()) {
            throw new SpaceFullException("full");
          }
          job.write(Tuple.of("done", job.attempt()));
        };
    try (var _ = Workers.start(shaky, JOB, options, handler)) {
      assertThat(space.take(DONE).getLong(1)).isEqualTo(1);
    }
  }

  @Test
  void workersWaitUntilAFullSpaceHasRoomForTheirCommit() throws Exception {
    try (Space small = Space.open("mem:?memory=100k")) {
      Lease ballast = small.write(Tuple.of(new byte[60_000]));
      small.write(Tuple.of("job", 0));
      Workers.Handler handler = job -> job.write(Tuple.of(job.attempt(), new byte[60_000]));
      try (var _ = Workers.start(small, JOB, options, handler)) {
        eventually(() -> failures.size() >= 2);
        ballast.cancel();
        assertThat(small.take(Template.of(Long.class, byte[].class)).getLong(0)).isEqualTo(1);
      }
    }

    assertThat(failures).hasOnlyElementsOfType(SpaceFullException.class);
  }

  @Test
  void awaitThrowsWhatStoppedThem() {
    Workers workers;
    try (Space client = newClient()) {
      workers = Workers.start(client, JOB, options.withConcurrency(2), WorkersTest::finish);
    }

    assertThatThrownBy(workers::await).isInstanceOf(SpaceClosedException.class);
  }
}
