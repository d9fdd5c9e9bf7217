package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.support.Call;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each kind of call, with checks that it took effect exactly once. The space starts with jobs 0, 1
 * and 2; {@code client} is behind the proxy and {@code direct} is not.
 */
record Dialogue(String name, Script script) {
  interface Script {
    void run(Space client, Space direct) throws Exception;
  }

  private static final Duration LONG = ofHours(1);
  private static final ClaimOptions TERMS = ClaimOptions.DEFAULT.withLease(ofMinutes(10));
  private static final List<Input> A_JOB = List.of(Input.take(JOB));

  /** Runs the script in a new space. */
  void run(Space client, Space direct) throws Exception {
    direct.writeAll(jobs(3));
    script.run(client, direct);
    Status.Summary end = direct.admin().status().summary();
    assertThat(List.of(end.waiters(), end.transactions(), end.held())).containsOnly(0L);
  }

  @Override
  public String toString() {
    return name;
  }

  private static void assertHolds(Space space, Tuple... tuples) {
    assertThat(space.readAll(Template.all())).containsExactly(tuples);
  }

  static List<Dialogue> all() {
    return Stream.of(writes(), takes(), waits(), transactions(), upkeep())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Dialogue> writes() {
    return List.of(
        new Dialogue(
            "write",
            (client, direct) -> {
              long id = client.write(done(0)).id();
              assertThat(direct.lease(id).cancel()).isTrue();
              assertThat(direct.count(DONE)).isZero();
            }),
        new Dialogue(
            "writeAll",
            (client, direct) -> {
              assertThat(client.writeAll(List.of(done(0), done(1)))).hasSize(2);
              assertThat(direct.readAll(DONE)).containsExactly(done(0), done(1));
            }),
        new Dialogue(
            "writeIfAbsent",
            (client, direct) -> {
              assertThat(client.writeIfAbsent(done(0))).isPresent();
              assertThat(direct.count(DONE)).isOne();
            }),
        new Dialogue(
            "replace",
            (client, direct) -> {
              assertThat(client.replace(JOB, done(0)).previous()).contains(job(0));
              assertHolds(direct, job(1), job(2), done(0));
            }),
        new Dialogue(
            "exchange",
            (client, direct) -> {
              assertThat(client.exchange(A_JOB, List.of(Output.of("done", 0))))
                  .containsExactly(job(0));
              assertHolds(direct, job(1), job(2), done(0));
            }),
        new Dialogue(
            "pipelined calls",
            (client, direct) -> {
              var first = client.async().write(done(0));
              var take = client.async().take(DONE);
              var second = client.async().write(done(1));
              var third = client.async().write(done(2));
              assertThat(Call.resultOf(take)).isEqualTo(done(0));
              List.of(first, second, third).forEach(Call::resultOf);
              assertThat(direct.readAll(DONE)).containsExactly(done(1), done(2));
            }));
  }

  private static List<Dialogue> takes() {
    return List.of(
        new Dialogue(
            "read and count",
            (client, _) -> {
              assertThat(client.read(JOB)).isEqualTo(job(0));
              assertThat(client.count(JOB)).isEqualTo(3);
            }),
        new Dialogue(
            "take",
            (client, direct) -> {
              assertThat(client.take(JOB)).isEqualTo(job(0));
              assertHolds(direct, job(1), job(2));
            }),
        new Dialogue(
            "a read pipelined before a take",
            (client, _) -> {
              var read = client.async().read(JOB);
              var take = client.async().take(JOB);
              assertThat(List.of(read, take)).map(Call::resultOf).containsOnly(job(0));
            }),
        new Dialogue(
            "takeAll",
            (client, direct) -> {
              assertThat(client.takeAll(JOB, 2)).isEqualTo(jobs(2));
              assertHolds(direct, job(2));
            }));
  }

  private static List<Dialogue> waits() {
    return List.of(
        new Dialogue(
            "a take that waits",
            (client, direct) -> {
              var take = Call.blockedIn(direct, () -> client.take(DONE, LONG));
              direct.writeAll(List.of(done(0), done(1)));
              assertThat(take.result()).contains(done(0));
              assertThat(direct.readAll(DONE)).containsExactly(done(1));
            }),
        new Dialogue(
            "a take that times out",
            (client, _) -> assertThat(client.take(DONE, ofMillis(5))).isEmpty()),
        new Dialogue(
            "a take that is interrupted",
            (client, direct) -> {
              var take = Call.blockedIn(direct, () -> client.take(DONE));
              take.interrupt();
              assertThat(take.failure()).isInstanceOf(InterruptedException.class);
              direct.write(done(0));
              assertThat(direct.count(DONE)).isOne();
            }),
        new Dialogue(
            "a take that is interrupted after its grant",
            (client, direct) -> {
              var take = Call.blockedIn(direct, () -> client.take(DONE));
              direct.write(done(0));
              take.interrupt();
              long expected = take.failed() ? 1 : 0;
              assertThat(direct.count(DONE)).isEqualTo(expected);
            }),
        new Dialogue(
            "a claim that waits",
            (client, direct) -> {
              var claim = Call.blockedIn(direct, () -> client.claim(DONE, JOB));
              direct.writeAll(List.of(done(0), done(1)));
              claim.result().commit();
              assertHolds(direct, job(1), job(2), done(1));
            }));
  }

  private static List<Dialogue> transactions() {
    return List.of(
        new Dialogue(
            "claim, write and commit",
            (client, direct) -> {
              Claim first = client.claim(A_JOB, TERMS);
              first.write(done(0));
              Claim second = first.commitAndNext().orElseThrow();
              assertThat(List.of(first.attempt(), second.attempt())).containsOnly(1);
              second.write(done(1));
              second.commit();
              assertHolds(direct, job(2), done(0), done(1));
            }),
        new Dialogue(
            "claim and fail",
            (client, direct) -> {
              client.claim(A_JOB, TERMS).fail("no", Duration.ZERO);
              try (Claim next = direct.claim(JOB)) {
                assertThat(next.tuple()).isEqualTo(job(0));
                assertThat(next.attempt()).isEqualTo(2);
              }
            }),
        new Dialogue(
            "a transaction whose writes travel with a call that waits",
            (client, direct) -> {
              Transaction transaction = client.begin(TERMS);
              transaction.write(job(3));
              var take = Call.blockedIn(direct, () -> transaction.take(DONE));
              direct.write(done(0));
              assertThat(take.result()).isEqualTo(done(0));
              transaction.renew();
              transaction.commit();
              assertThat(direct.readAll(Template.all())).isEqualTo(jobs(4));
            }),
        new Dialogue(
            "a transaction that aborts",
            (client, direct) -> {
              try (Transaction transaction = client.begin(TERMS)) {
                assertThat(transaction.tryTake(JOB)).contains(job(0));
              }
              assertThat(direct.readAll(JOB)).isEqualTo(jobs(3));
            }));
  }

  private static List<Dialogue> upkeep() {
    return List.of(
        new Dialogue(
            "renew, reschedule and cancel",
            (client, direct) -> {
              Lease lease = client.lease(direct.write(done(0)).id());
              assertThat(lease.renew(LONG)).isTrue();
              assertThat(lease.reschedule(LONG)).isTrue();
              assertThat(lease.cancel()).isTrue();
            }),
        new Dialogue(
            "retry, purge and clear",
            (client, direct) -> {
              direct.claim(A_JOB, TERMS.withAttempts(1)).abort();
              direct.claim(A_JOB, TERMS.withAttempts(1)).abort();
              assertThat(client.admin().retryDeadLetters(Template.exactly(job(0)))).isOne();
              assertThat(client.admin().purgeDeadLetters(JOB)).isOne();
              assertThat(client.clear(JOB)).isEqualTo(2);
            }),
        new Dialogue(
            "dump and drop",
            (client, direct) -> {
              assertThat(client.admin().dump()).map(Write::tuple).isEqualTo(jobs(3));
              assertThat(client.admin().drop(direct.admin().status().summary().name())).isTrue();
            }));
  }
}
