package dev.dengon.acceptance.partitions;

import static dev.dengon.Match.any;
import static dev.dengon.Match.bind;
import static dev.dengon.Match.oneOf;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DeadLetter;
import dev.dengon.Input;
import dev.dengon.Lease;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.support.Call;
import dev.dengon.command.Layout;
import dev.dengon.command.Partitioning;
import dev.dengon.journal.Storage;
import dev.dengon.raft.NodeOptions;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A space of four partitions, on a server in memory and on one with three groups on disk. */
@ParameterizedClass(name = "durable: {0}")
@ValueSource(booleans = {false, true})
class SplitSpaceTest {
  private static final Partitioning SPLIT = new Partitioning(1, 4);
  private static final Template JOB = Template.of("job", any());

  @TempDir static Path directory;
  private static Server server;

  @Parameter boolean durable;
  private Space space;

  @BeforeParameterizedClassInvocation
  static void serve(boolean durable) throws IOException {
    Map<String, Partitioning> split = Map.of("jobs", SPLIT);
    server =
        Server.start(
            ServerOptions.anyPort(),
            durable
                ? RaftNode.open(NodeOptions.of(directory).withGroups(3).withPartitioned(split))
                : Storage.inMemory(new Layout(_ -> false, split)));
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    server.close();
  }

  @BeforeEach
  void open() {
    space = Space.open(server.url("jobs"));
  }

  @AfterEach
  void drop() {
    space.admin().drop("jobs");
    space.close();
  }

  private static long keyIn(int partition) {
    return IntStream.range(0, 100)
        .filter(key -> SPLIT.partitionOfKey((long) key) == partition)
        .findFirst()
        .orElseThrow();
  }

  private static Tuple jobIn(int partition) {
    return Tuple.of("job", keyIn(partition));
  }

  private List<Tuple> writeOneInEach() {
    List<Tuple> jobs = IntStream.range(0, 4).mapToObj(SplitSpaceTest::jobIn).toList();
    jobs.forEach(space::write);
    return jobs;
  }

  private static void assertRefused(ThrowingCallable call, String remedy) {
    assertThatIllegalArgumentException()
        .isThrownBy(call)
        .withMessageContainingAll("jobs is split into 4 partitions by field 1", remedy);
  }

  @Test
  void aFixedKeyFindsItsTupleAndWaitsInOnePartition() throws Exception {
    Call<Tuple> take = Call.start(() -> space.take(Template.of("job", bind("id", 7.0))));
    awaitWaiters(space, 1);
    space.write(Tuple.of("job", 7));
    assertThat(take.result()).isEqualTo(Tuple.of("job", 7));
    space.write(Tuple.of("keyless"));
    assertThat(space.tryRead(Template.of("keyless"))).isPresent();
    assertThat(space.take(Template.all())).isEqualTo(Tuple.of("keyless"));
  }

  @Test
  void wholeSpaceVerbsCoverEveryPartition() {
    List<Tuple> jobs = writeOneInEach();
    assertThat(jobs).map(space::partitionOf).containsExactly(0, 1, 2, 3);
    assertThat(space.count(JOB)).isEqualTo(4);
    assertThat(space.readAll(JOB)).isEqualTo(jobs);
    assertThat(space.readAll(JOB, 3)).hasSize(3);
    assertThat(space.readAll(Template.of("job", oneOf(keyIn(1), keyIn(3)))))
        .containsExactly(jobIn(1), jobIn(3));
    assertThat(space.admin().dump()).map(Write::tuple).isEqualTo(jobs);
    Status status = space.admin().status();
    assertThat(status.shapes()).singleElement().extracting(Status.Shape::count).isEqualTo(4L);
    assertThat(status.memoryUsed()).isEqualTo(status.summary().bytes());
    assertThat(space.admin().spaces()).containsExactly(status.summary());
    assertThat(space.takeAll(JOB, 3)).hasSize(3);
    assertThat(space.takeAll(JOB, 3)).hasSize(1);
    writeOneInEach();
    assertThat(space.clear(JOB)).isEqualTo(4);
    assertThat(space.tryTake(JOB)).isEmpty();
  }

  @Test
  void anOpenTakeTakesOneOfTuplesThatArriveTogether() {
    for (int round = 0; round < 10; round++) {
      CompletableFuture<Tuple> take = space.async().take(JOB);
      awaitWaiters(space, 4);
      IntStream.range(0, 4)
          .mapToObj(i -> space.async().write(jobIn(i)))
          .toList()
          .forEach(Call::resultOf);
      Tuple taken = Call.resultOf(take);
      assertThat(space.takeAll(JOB, 9)).hasSize(3).doesNotContain(taken);
      awaitWaiters(space, 0);
    }
  }

  @Test
  void anOpenReadSeesATupleThatGoesStraightToATaker() {
    Call<Tuple> take = Call.start(() -> space.take(Template.exactly(jobIn(2))));
    Call<Tuple> read = Call.start(() -> space.read(JOB));
    awaitWaiters(space, 5);
    space.write(jobIn(2));
    assertThat(read.result()).isEqualTo(take.result());
  }

  @Test
  void givingUpLeavesNoWatchAndTakesNothing() throws Exception {
    assertThat(space.take(JOB, ofMillis(30))).isEmpty();
    assertThat(space.takeIfExists(JOB, ofMinutes(5))).isEmpty();
    Call<Tuple> take = Call.start(() -> space.take(JOB));
    CompletableFuture<Tuple> future = space.async().take(JOB);
    awaitWaiters(space, 8);
    take.interrupt();
    assertThat(take.failure()).isInstanceOf(InterruptedException.class);
    assertThat(future.cancel(true)).isTrue();
    awaitWaiters(space, 0);
    assertThat(writeOneInEach()).isEqualTo(space.readAll(JOB));
  }

  @Test
  void impatientTakersGetEachTupleExactlyOnce() {
    int total = 200;
    Queue<Long> taken = new ConcurrentLinkedQueue<>();
    Call<Object> writer =
        Call.start(
            () -> {
              IntStream.range(0, total).forEach(key -> space.write(Tuple.of("job", key)));
              return total;
            });
    Call.inParallel(
        6,
        number -> {
          while (taken.size() < total) {
            if (number < 3) {
              space.take(JOB, ofMillis(3)).ifPresent(job -> taken.add(job.getLong(1)));
            } else {
              CompletableFuture<Tuple> take = space.async().take(JOB);
              if (!take.cancel(true)) {
                taken.add(take.join().getLong(1));
              }
            }
          }
          return number;
        });
    writer.result();
    assertThat(taken).hasSize(total).doesNotHaveDuplicates();
    assertThat(space.count(JOB)).isZero();
  }

  @Test
  void aPartitionThatIsNeverEmptyStarvesNoOther() throws Exception {
    writeOneInEach();
    Set<Tuple> taken = new HashSet<>();
    Set<Tuple> claimed = new HashSet<>();
    for (int i = 0; i < 500 && taken.size() < 4; i++) {
      Tuple job = space.take(JOB);
      taken.add(job);
      space.write(job);
    }
    Claim claim = space.claim(JOB);
    for (int i = 0; i < 500 && claimed.size() < 4; i++) {
      claimed.add(claim.tuple());
      claim.write(claim.tuple());
      claim = claim.commitAndNext().orElseThrow();
    }
    claim.release();
    assertThat(taken).hasSize(4).isEqualTo(claimed);
  }

  @Test
  void anOpenTakeWaitsOutAReadLockAndWatchesTheRestMeanwhile() throws Exception {
    space.write(jobIn(1));
    try (Transaction reader = space.begin()) {
      reader.read(Template.exactly(jobIn(1)));
      assertThat(space.take(JOB, ofMillis(50))).isEmpty();
      Call<Tuple> first = Call.start(() -> space.take(JOB));
      awaitWaiters(space, 3);
      space.write(jobIn(2));
      assertThat(first.result()).isEqualTo(jobIn(2));
      awaitWaiters(space, 0);
      Call<Tuple> second = Call.start(() -> space.take(JOB));
      awaitWaiters(space, 3);
      reader.commit();
      assertThat(second.result()).isEqualTo(jobIn(1));
    }
  }

  @Test
  void aJoinOnTheKeyWaitsForItsPair() {
    space.write(Tuple.of("order", keyIn(1)));
    space.write(Tuple.of("payment", keyIn(2)));
    Call<Claim> join =
        Call.start(
            () ->
                space.claim(Template.of("order", bind("id")), Template.of("payment", bind("id"))));
    awaitWaiters(space, 4);
    space.write(Tuple.of("order", keyIn(2)));
    try (Claim claim = join.result()) {
      assertThat(space.admin().status().holders())
          .map(Status.Holder::fence)
          .containsExactly(claim.fence());
      claim.write(Tuple.of("shipment", claim.get("id")));
      claim.commit();
    }
    assertThat(space.readAll(Template.all()))
        .containsExactly(Tuple.of("order", keyIn(1)), Tuple.of("shipment", keyIn(2)));
  }

  @Test
  void anExchangeMustKeepTheKey() throws Exception {
    space.write(Tuple.of("hits", "home", 1));
    List<Input> open = List.of(Input.take(Template.of("hits", bind("page"), bind("n"))));
    space.exchange(
        open, List.of(Output.of("hits", Output.valueOf("page"), Output.valueOf("n").plus(1))));
    space.exchange(
        List.of(Input.take(Template.of("hits", "home", bind("n")))),
        List.of(Output.of("hits", "home", Output.valueOf("n").plus(1))));
    for (Object key : List.of("home", Output.valueOf("n"), Output.valueOf("page").plus(1))) {
      assertRefused(() -> space.exchange(open, List.of(Output.of("hits", key))), "the inputs' key");
    }
    assertThat(space.readAll(Template.all())).containsExactly(Tuple.of("hits", "home", 3));
  }

  @Test
  void whatWouldSpanPartitionsIsRefusedWithoutEffect() {
    Template one = Template.exactly(jobIn(1));
    assertRefused(() -> space.writeAll(List.of(jobIn(1), jobIn(2))), "the same key");
    assertRefused(() -> space.claim(one, Template.exactly(jobIn(2))), "the same variable");
    assertRefused(() -> space.claim(JOB, JOB), "the same variable");
    assertRefused(
        () -> space.claim(Template.of("a", bind("x")), Template.of("b", bind("y"))),
        "the same variable");
    assertRefused(() -> space.writeIfAbsent(JOB, jobIn(1)), "the tuple's key");
    assertRefused(() -> space.replace(one, jobIn(2)), "the tuple's key");
    assertThat(
            Call.failureOf(
                space.async().writeBatch(List.of(Write.of(jobIn(1)), Write.of(jobIn(2))))))
        .hasMessageContaining("split");
    assertThat(space.count(Template.all())).isZero();
  }

  @Test
  void aTransactionStaysWhereItIsFirstUsed() throws Exception {
    writeOneInEach();
    space.begin().commit();
    try (Transaction transaction = space.begin()) {
      transaction.renew();
      assertThatIllegalStateException().isThrownBy(transaction::fence);
      assertRefused(() -> transaction.take(JOB), "give the key a value");
      transaction.take(Template.exactly(jobIn(3)));
      assertThat(space.admin().status().holders())
          .map(Status.Holder::fence)
          .containsExactly(transaction.fence());
      assertRefused(() -> transaction.take(Template.exactly(jobIn(2))), "the same key");
      Lease done = transaction.write(Tuple.of("done", keyIn(3)));
      transaction.commit();
      assertThat(done.cancel()).isTrue();
    }
    Transaction straying = space.begin();
    straying.take(Template.exactly(jobIn(2)));
    straying.write(Tuple.of("done", keyIn(1)));
    assertRefused(straying::commit, "the same key");
    assertThat(space.readAll(Template.all())).containsExactly(jobIn(0), jobIn(1), jobIn(2));
  }

  @Test
  void claimsAndTransactionsRenewThemselves() throws Exception {
    writeOneInEach();
    ClaimOptions brief = ClaimOptions.DEFAULT.withLease(Duration.ofSeconds(3));
    try (Transaction transaction = space.begin(brief);
        Claim claim = space.claim(List.of(Input.take(Template.exactly(jobIn(3)))), brief)) {
      transaction.take(Template.exactly(jobIn(2)));
      List<java.time.Instant> first = expiries();
      dev.dengon.acceptance.support.Conditions.eventually(
          () -> assertThat(expiries()).hasSize(2).doesNotContainAnyElementsOf(first));
      claim.commit();
      transaction.commit();
    }
  }

  private List<java.time.Instant> expiries() {
    return space.admin().status().holders().stream().map(Status.Holder::expires).toList();
  }

  @Test
  void anIdFindsItsTupleFromAnyClient() {
    List<Long> ids = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      space.writeAll(List.of(jobIn(i), jobIn(i))).forEach(lease -> ids.add(lease.id()));
    }
    try (Space other = Space.open(server.url("jobs"))) {
      for (int i = 0; i < 8; i++) {
        assertThat(other.lease(ids.get(i)).renew(ofMinutes(5))).isTrue();
        assertThat(other.lease(ids.get(i)).cancel()).isTrue();
        assertThat(other.count(Template.exactly(jobIn(i / 2)))).isEqualTo(1 - i % 2);
      }
      assertThat(other.lease(-1).cancel()).isFalse();
    }
  }

  @Test
  void deadLettersOfEveryPartitionAreListedAndPutBack() throws Exception {
    List<Tuple> jobs = writeOneInEach();
    for (int i = 0; i < 4; i++) {
      space.claim(List.of(Input.take(JOB)), ClaimOptions.DEFAULT.withAttempts(1)).close();
    }
    List<DeadLetter> letters = space.admin().deadLetters(JOB);
    assertThat(letters).map(DeadLetter::tuple).isEqualTo(jobs);
    assertThat(space.lease(letters.getLast().id()).cancel()).isTrue();
    assertThat(space.admin().purgeDeadLetters(Template.exactly(jobIn(2)))).isEqualTo(1);
    assertThat(space.admin().retryDeadLetters(JOB)).isEqualTo(2);
    assertThat(space.readAll(JOB)).containsExactly(jobIn(0), jobIn(1));
  }

  @Test
  void droppingOrClosingEndsAnOpenTake() {
    Space other = Space.open(server.url("jobs"));
    Call<Tuple> dropped = Call.start(() -> other.take(JOB));
    awaitWaiters(space, 4);
    assertThat(space.admin().drop("jobs")).isTrue();
    assertThat(dropped.failure()).isInstanceOf(SpaceClosedException.class);
    Call<Tuple> closed = Call.start(() -> other.take(JOB));
    awaitWaiters(space, 4);
    other.close();
    assertThat(closed.failure()).isInstanceOf(SpaceClosedException.class);
    assertThatThrownBy(() -> other.admin().spaces()).isInstanceOf(SpaceClosedException.class);
  }
}
