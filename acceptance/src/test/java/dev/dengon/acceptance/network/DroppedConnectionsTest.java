package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.network.Proxy.Cut;
import dev.dengon.acceptance.network.Proxy.Direction;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Jobs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every call takes effect once, at whichever byte its connection breaks. */
class DroppedConnectionsTest extends ProxiedServer {
  private static final int TRIALS_AT_ONCE = 16;

  private final AtomicInteger trials = new AtomicInteger();

  static List<Dialogue> dialogues() {
    return Dialogue.all();
  }

  static Stream<Dialogue> dialoguesWithAReplyToLose() {
    Set<String> names = Set.of("write", "take", "a take that waits", "claim, write and commit");
    return dialogues().stream().filter(dialogue -> names.contains(dialogue.name()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dialogues")
  void atEveryByteOfACall(Dialogue dialogue) {
    atEveryByte(cut -> trial(dialogue, cut));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dialoguesWithAReplyToLose")
  void atEveryByteOfTheReconnectAfterALostReply(Dialogue dialogue) {
    atEveryByte(cut -> trial(dialogue, new Cut(Direction.TO_CLIENT, 0), cut));
  }

  @Test
  void atEveryByteOfTheFirstHandshake() {
    atEveryByte(
        cut -> {
          try (Proxy cutting = new Proxy(server)) {
            cutting.plan(cut);
            Space client;
            try {
              client = Space.open(cutting.url(NAME));
            } catch (UnreachableException e) {
              assertThat(cutting.madeEveryCut()).isTrue();
              return true;
            }
            boolean wasCut = cutting.madeEveryCut();
            cutting.plan();
            assertThat(client.count(JOB)).isZero();
            client.close();
            return wasCut;
          }
        });
  }

  private interface Trial {
    /** Returns false if the dialogue was over before the cut. */
    boolean run(Cut cut) throws Exception;
  }

  /** Moves the cut on by a byte until it lies past the end of the dialogue. */
  private static void atEveryByte(Trial trial) {
    for (Direction direction : Direction.values()) {
      AtomicInteger next = new AtomicInteger();
      Call.inParallel(
          TRIALS_AT_ONCE,
          _ -> {
            boolean wasCut;
            do {
              wasCut = trial.run(new Cut(direction, next.getAndIncrement()));
            } while (wasCut);
            return true;
          });
      assertThat(next).as("cuts made, and one more a thread").hasValueGreaterThan(TRIALS_AT_ONCE);
    }
  }

  private boolean trial(Dialogue dialogue, Cut... cuts) throws IOException {
    String name = "trial" + trials.incrementAndGet();
    try (Proxy cutting = new Proxy(server);
        Space observer = Space.open(server.url(name));
        Space client = Space.open(cutting.url(name) + "?" + QUIET)) {
      cutting.plan(cuts);
      try {
        dialogue.run(client, observer);
        return cutting.madeEveryCut();
      } catch (Exception | AssertionError e) {
        throw new AssertionError(dialogue + " with " + List.of(cuts), e);
      } finally {
        cutting.plan();
      }
    }
  }

  @Test
  void aRequestThatArrivesAfterItsOwnRetryIsNotRunAgain() {
    Space client = proxied(QUIET);
    CompletableFuture<Boolean> cue = new CompletableFuture<>();
    proxy.delayNextRequest(cue);

    client.write(job(1));
    assertThat(client.count(JOB)).as("which acknowledges the write's reply").isOne();
    cue.complete(true);

    await(() -> proxy.openConnections() == 1);
    assertThat(client.readAll(JOB)).containsExactly(job(1));
  }

  @Test
  void manyThreadsLoseAndDoubleNothingWhileConnectionsKeepBreaking() {
    int each = 150;
    Space client = proxied(QUIET);
    Random random = new Random(1);
    proxy.plan(
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    new Cut(
                        i % 2 == 0 ? Direction.TO_SERVER : Direction.TO_CLIENT,
                        random.nextInt(2_000)))
            .toArray(Cut[]::new));

    List<List<Tuple>> received =
        Call.inParallel(
            16,
            thread -> {
              List<Tuple> taken = new ArrayList<>();
              for (int i = 0; i < each; i++) {
                client.write(job((long) thread * each + i));
                Claim claim = client.claim(JOB);
                claim.write(done(claim.tuple().getLong(1)));
                claim.commit();
                taken.add(client.take(DONE));
              }
              return taken;
            });

    assertThat(proxy.madeEveryCut()).isTrue();
    Jobs.assertEachOnce(received.stream().flatMap(List::stream).toList(), 16 * each);
    assertThat(direct.admin().dump()).isEmpty();
  }
}
