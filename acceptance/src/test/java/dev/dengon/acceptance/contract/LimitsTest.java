package dev.dengon.acceptance.contract;

import static dev.dengon.Match.bind;
import static dev.dengon.Match.oneOf;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.Output;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LimitsTest extends Contract {
  private static void assertRefused(Limit limit, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(LimitException.class)
        .hasMessageContaining(limit.setting());
  }

  private static Tuple ofEncodedSize(int size) {
    int overhead = Tuple.of((Object) new byte[size]).encodedSize() - size;
    return Tuple.of((Object) new byte[size - overhead]);
  }

  private static Object nested(int depth) {
    return depth == 0 ? "core" : List.of(nested(depth - 1));
  }

  @Test
  void aTupleMayHave16MiB() {
    Tuple largest = ofEncodedSize(16 << 20);

    space.write(largest);
    assertRefused(Limit.TUPLE_BYTES, () -> space.write(ofEncodedSize((16 << 20) + 1)));

    assertThat(space.takeAll(Template.all())).containsExactly(largest);
  }

  @Test
  void aTupleOrTemplateMayHave1024Fields() {
    Tuple widest = Tuple.copyOf(nCopies(1_024, 1));
    Tuple tooWide = Tuple.copyOf(nCopies(1_025, 1));

    space.write(widest);
    assertRefused(Limit.FIELDS, () -> space.write(tooWide));
    assertRefused(Limit.FIELDS, () -> space.take(Template.exactly(tooWide)));

    assertThat(space.takeAll(Template.exactly(widest))).containsExactly(widest);
  }

  @Test
  void valuesMayNest64Deep() {
    Tuple deepest = Tuple.of(nested(64));

    space.write(deepest);
    assertRefused(Limit.NESTING, () -> space.write(Tuple.of(nested(65))));
    assertRefused(Limit.NESTING, () -> space.tryTake(Template.of(nested(65))));

    assertThat(space.takeAll(Template.exactly(deepest))).containsExactly(deepest);
  }

  @Test
  void everyWayToWriteOrMatchIsBounded() throws IOException {
    limit(Limit.TUPLE_BYTES, 1_000);
    String text = "x".repeat(600);
    Tuple large = Tuple.of(text, text);
    space.write(Tuple.of(text));
    List<Input> input = List.of(Input.take(Template.of(bind("x"))));
    List<Output> doubled = List.of(Output.of(Output.valueOf("x"), Output.valueOf("x")));

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> space.writeIfAbsent(JOB, large),
            () -> space.replace(Template.all(), large),
            () -> space.exchange(input, doubled),
            () -> writing(large),
            () -> space.count(Template.exactly(large)),
            () -> space.admin().deadLetters(Template.exactly(large)),
            () -> space.admin().retryDeadLetters(Template.exactly(large)),
            () -> space.admin().purgeDeadLetters(Template.exactly(large)),
            () -> space.clear(Template.of(oneOf(text, text + "y"))),
            () -> space.claim(Duration.ZERO, Template.exactly(large)))) {
      assertRefused(Limit.TUPLE_BYTES, call);
    }

    assertThat(contents()).containsExactly(Tuple.of(text));
  }

  @Test
  void aJoinMayHave16Inputs() throws InterruptedException {
    space.writeAll(jobs(17));

    assertRefused(
        Limit.JOIN_INPUTS, () -> space.claim(nCopies(17, Input.take(JOB)), ClaimOptions.DEFAULT));

    assertThat(space.claim(nCopies(16, Input.take(JOB)), ClaimOptions.DEFAULT).tuples())
        .isEqualTo(jobs(16));
  }

  @Test
  void aJoinThatWouldTryTooManyTuplesIsRefused() throws IOException {
    limit(Limit.JOIN_WORK, 100);
    // Edges that only go from even to odd and back make many paths and no triangle.
    for (int from = 0; from < 20; from++) {
      for (int to = 1 - from % 2; to < 20; to += 2) {
        space.write(Tuple.of(from, to));
      }
    }

    assertRefused(
        Limit.JOIN_WORK,
        () ->
            space.claim(
                Template.of(bind("a"), bind("b")),
                Template.of(bind("b"), bind("c")),
                Template.of(bind("c"), bind("a"))));

    assertThat(contents()).hasSize(200);
  }

  @Test
  void onlyCallsThatWouldWaitCountAgainstTheWaiters() throws Exception {
    limit(Limit.WAITERS, 2);
    Call<Tuple> first = blocked(() -> space.take(JOB));
    blocked(() -> other.read(Template.of("never")));

    assertRefused(Limit.WAITERS, () -> space.take(JOB));
    assertThat(space.take(JOB, Duration.ZERO)).isEmpty();
    space.write(done(1));
    assertThat(space.take(DONE)).isEqualTo(done(1));

    space.write(job(1));
    assertThat(first.result()).isEqualTo(job(1));
    blocked(() -> space.take(JOB));
  }

  @Test
  void openTransactionsAreBounded() throws Exception {
    limit(Limit.TRANSACTIONS, 2);
    space.writeAll(jobs(3));
    Transaction first = taking(JOB);
    taking(JOB);

    assertRefused(Limit.TRANSACTIONS, () -> taking(JOB));
    assertRefused(Limit.TRANSACTIONS, () -> space.claim(JOB));

    first.commit();
    assertThat(space.claim(JOB).tuple()).isEqualTo(job(2));
  }

  @Test
  void waitingClaimsCannotOutnumberTheOpenTransactionsOnceServed() throws IOException {
    limit(Limit.TRANSACTIONS, 2);
    var claims = IntStream.range(0, 3).mapToObj(_ -> Call.start(() -> space.claim(JOB))).toList();
    await(() -> summary().waiters() + claims.stream().filter(Call::isDone).count() == 3);

    other.writeAll(jobs(3));

    assertThat(summary().transactions()).isEqualTo(2);
    assertThat(contents()).containsExactly(job(2));
  }

  @Test
  void spacesAreBounded() throws IOException {
    limit(Limit.SPACES, 2);
    space.write(job(1));
    host.open("second").write(job(2));

    assertRefused(Limit.SPACES, () -> host.open("third").write(job(3)));

    assertThat(space.admin().drop("second")).isTrue();
    host.open("third").write(job(3));
    assertThat(space.admin().spaces()).map(Status.Summary::name).containsExactly(NAME, "third");
  }
}
