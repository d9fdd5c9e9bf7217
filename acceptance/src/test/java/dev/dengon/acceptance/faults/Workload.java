package dev.dengon.acceptance.faults;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.dengon.ClaimOptions;
import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.SpaceFullException;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.faults.Step.Verb;
import dev.dengon.acceptance.support.Jobs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/** Callers that keep several spaces busy, and the verdict on what they saw. */
final class Workload implements AutoCloseable {
  private static final int CALLERS_PER_CLIENT = 2;
  private static final int BUSY_PAUSE_MILLIS = 4;
  private static final int CALM_PAUSE_MILLIS = 200;

  private enum Temper {
    /** Its leases outlast every fault, so it must see a pause and no error. */
    PATIENT("?lease=5m&reconnect=5m", ofMinutes(5)),
    /** It soon leaves a silent node, loses leases, and is left with unknown outcomes. */
    HASTY("?lease=700ms&reconnect=1s", ofSeconds(1));

    final String query;
    final Duration claimLease;

    Temper(String query, Duration claimLease) {
      this.query = query;
      this.claimLease = claimLease;
    }
  }

  final Records records = new Records();

  private final Map<String, Space> patientClients = new LinkedHashMap<>();
  private final List<Space> clients = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  /** For each caller, when it began its last call that succeeded. */
  private final Map<String, Long> lastServed = new ConcurrentHashMap<>();

  private final Map<String, Long> errors = new ConcurrentHashMap<>();
  private volatile int pauseMillis = BUSY_PAUSE_MILLIS;
  private volatile boolean running = true;

  void start(Function<String, String> urlOf, List<String> spaces, Random random) {
    for (String name : spaces) {
      for (Temper temper : Temper.values()) {
        Space client =
            Patience.retry(
                "a client to connect", () -> Space.open(urlOf.apply(name) + temper.query));
        clients.add(client);
        if (temper == Temper.PATIENT) {
          patientClients.put(name, client);
        }
        ClaimOptions terms = ClaimOptions.DEFAULT.withLease(temper.claimLease);
        for (int i = 0; i < CALLERS_PER_CLIENT; i++) {
          Caller caller = new Caller(client, name, terms, records, random.nextLong());
          String id = temper + " " + name + " " + i;
          lastServed.put(id, 0L);
          threads.add(Thread.ofVirtual().name(id).start(() -> keepCalling(id, caller, temper)));
        }
      }
    }
  }

  private void keepCalling(String id, Caller caller, Temper temper) {
    while (running) {
      try {
        Thread.sleep(ThreadLocalRandom.current().nextInt(pauseMillis));
        long start = records.tick();
        caller.callOnce();
        lastServed.put(id, start);
      } catch (InterruptedException e) {
        return;
      } catch (RuntimeException e) {
        note(id, e, temper);
      }
    }
  }

  private void note(String caller, Exception error, Temper temper) {
    errors.merge(error.getClass().getSimpleName(), 1L, Long::sum);
    if (!isAllowed(error, temper)) {
      records.violations.add("error: " + caller + " got " + error);
    }
  }

  private static boolean isAllowed(Exception error, Temper temper) {
    return error instanceof SpaceFullException
        || (temper == Temper.HASTY
            && (error instanceof OutcomeUnknownException
                || error instanceof UnreachableException
                || error instanceof TransactionLostException));
  }

  /** Calls nearly without pause, so that a fault finds much in flight. */
  void hurry() {
    pauseMillis = BUSY_PAUSE_MILLIS;
  }

  /** Leaves most of the processor to nodes that are starting. */
  void slowDown() {
    pauseMillis = CALM_PAUSE_MILLIS;
  }

  /** Waits until every caller has been served in a call that began after this one. */
  void awaitEveryCaller() {
    long now = records.tick();
    lastServed
        .keySet()
        .forEach(id -> Patience.await(id + " to be served", () -> lastServed.get(id) > now));
  }

  /** Waits until a client that connects anew has a write and a take served. */
  void awaitNewClient(String url, String name) {
    AtomicBoolean served = new AtomicBoolean();
    // An attempt can hang on a node that is silent, so the next does not wait for it.
    Patience.await(
        "a new client of " + url + " to be served",
        () -> {
          Thread attempt = Thread.ofVirtual().start(() -> probe(url, name, served));
          threads.add(attempt);
          attempt.join(Duration.ofMillis(300));
          return served.get();
        });
  }

  private void probe(String url, String name, AtomicBoolean served) {
    try (Space space = Space.open(url + Temper.HASTY.query)) {
      new Caller(space, name, ClaimOptions.DEFAULT, records, 0).writeAndTake();
      served.set(true);
    } catch (RuntimeException | InterruptedException e) {
      note("a new client of " + name, e, Temper.HASTY);
    }
  }

  Map<String, Long> errors() {
    return new TreeMap<>(errors);
  }

  /** Stops calling, empties the spaces, and returns all that was wrong. */
  List<String> finish() {
    running = false;
    threads.forEach(
        thread -> Patience.await(thread.getName() + " to end", () -> !thread.isAlive()));
    List<JobLedger.Output> outputs = new ArrayList<>();
    patientClients.forEach(
        (name, space) -> {
          for (Tuple item : space.takeAll(Records.ITEMS)) {
            records.answered(item.getString(1), Verb.TAKE, records.tick(), Optional.of(item));
          }
          workOff(name, space);
          space
              .readAll(Caller.OUTPUTS)
              .forEach(done -> outputs.add(new JobLedger.Output(done.getLong(1), done.getLong(2))));
        });
    return Stream.of(
            records.violations,
            HistoryChecker.violations(records.history),
            records.jobs.violations(outputs))
        .flatMap(Collection::stream)
        .toList();
  }

  private void workOff(String name, Space space) {
    Caller worker = new Caller(space, name, ClaimOptions.DEFAULT, records, 0);
    Patience.await(
        "the last jobs of " + name + " to be done",
        () -> {
          worker.work(0, true);
          // A dump also has the jobs that are held by claims which nobody will finish.
          return space.count(Jobs.JOB) == 0
              && space.admin().dump().stream().noneMatch(write -> Jobs.JOB.matches(write.tuple()));
        });
  }

  @Override
  public void close() {
    running = false;
    threads.forEach(Thread::interrupt);
    clients.forEach(Space::close);
  }
}
