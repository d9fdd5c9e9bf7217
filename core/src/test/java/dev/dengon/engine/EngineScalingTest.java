package dev.dengon.engine;

import static dev.dengon.Match.any;
import static dev.dengon.Match.bind;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Counts work, not time, to hold that writes, waits and joins do not scan. */
class EngineScalingTest {
  private static final int MANY = 5000;

  /** A join that tries more tuples than this is refused, which fails the test. */
  private final Engine engine = new Engine(Limits.DEFAULT.with(Limits.Limit.JOIN_WORK, 30), 0);

  private final Session session = engine.open("space", "client", true);
  private final List<Reply> replies = new ArrayList<>();

  @Test
  void aWriteTriesOnlyTheWaiterThatWantsIt() {
    List<IntFunction<Template>> kinds =
        List.of(
            i -> Template.of("key", i, any(), any()),
            i -> Template.of(any(), Match.between(i, i + 0.5), Match.rest()),
            i -> Template.of("key", any(), Match.subject("*." + i + ".>"), any()),
            i -> Template.of("key", any(), any(), Match.has(Map.of("lang", "en", "id", i))));
    for (int i = 0; i < MANY; i++) {
      run(new Command.Fetch(kinds.get(i % 4).apply(i), i % 3 > 0, 1, false, Durations.FOREVER));
    }

    for (int i = MANY - 1; i >= 0; i--) {
      Tuple tuple = Tuple.of("key", i, "news." + i + ".books", Map.of("lang", "en", "id", i));
      engine.write(session, tuple);
      assertThat(replies.removeLast()).isEqualTo(new Reply.Tuples(List.of(tuple)));
    }

    // The first map template is filed under the entry that all share, and is tried until served.
    assertThat(session.space.triedInVain).isLessThan(2 * MANY);
  }

  @Test
  void aJobThatManyCouldTakeTriesOnlyTheFirst() {
    for (int i = 0; i < MANY; i++) {
      run(
          new Command.Fetch(
              Template.of("job", Match.atMost(i)), true, 1, false, Durations.FOREVER));
    }

    IntStream.range(0, MANY).forEach(_ -> engine.write(session, Tuple.of("job", 0)));

    assertThat(replies).hasSize(MANY);
    assertThat(session.space.triedInVain).isZero();
  }

  @Test
  void aPaymentFindsItsOrderAmongManyUnpaid() {
    IntStream.range(0, MANY).forEach(i -> engine.write(session, Tuple.of("order", i)));

    for (int i = MANY - 1; i >= 0; i--) {
      // By turns the claim waits for the payment, and finds it there.
      if (i % 2 == 0) {
        claim(Template.of("order", bind("id")), Template.of("payment", bind("id")));
      }
      engine.write(session, Tuple.of("payment", i));
      if (i % 2 != 0) {
        claim(Template.of("order", bind("id")), Template.of("payment", bind("id")));
      }
      assertThat(((Reply.Claimed) replies.removeLast()).tuples())
          .containsExactly(Tuple.of("order", i), Tuple.of("payment", i));
    }

    assertThat(session.space.entries.available.wasted()).isLessThan(10 * MANY);
  }

  @Test
  void aWaitingJoinLooksOnlyAtWhatIsNewAmongManyThatDoNotAgree() {
    claim(Template.of("order", bind("id")), Template.of("payment", bind("id")));

    for (int i = 1; i < MANY; i++) {
      engine.write(session, Tuple.of("order", i));
      engine.write(session, Tuple.of("payment", -i));
    }
    engine.write(session, Tuple.of("payment", MANY / 2));

    assertThat(replies).singleElement().isInstanceOf(Reply.Claimed.class);
    assertThat(session.space.entries.available.wasted()).isLessThan(10 * MANY);
  }

  @Test
  void aTokenThatManyJoinsNeedTriesOnlyThoseThatHaveTheirOtherInput() {
    for (int i = 0; i < MANY; i++) {
      claim(Template.of("token"), Template.of("job", i));
    }

    for (int i = MANY - 1; i >= 0; i--) {
      engine.write(session, Tuple.of("token"));
      engine.write(session, Tuple.of("job", i));
    }

    assertThat(replies).hasSize(MANY).hasOnlyElementsOfType(Reply.Claimed.class);
    assertThat(session.space.triedInVain).isLessThan(2 * MANY);
  }

  /** Offering the whole batch afresh after each exchange would take minutes. */
  @Test
  void aBatchPassesThroughManyWaitingExchangesInOrder() {
    int count = 10 * MANY;
    for (int i = 0; i < count; i++) {
      // Half wait for a key of their own, and the rest in two lines that take turns.
      Object key = i % 2 == 0 ? (Object) i : i % 4 == 1 ? any() : Long.class;
      run(
          new Command.Exchange(
              List.of(Input.take(Template.of("in", bind("n", key)))),
              List.of(Output.of("out", Output.valueOf("n"))),
              Durations.FOREVER));
      engine.execute(
          session,
          Engine.NO_TRANSACTION,
          new Command.Fetch(Template.of("out", i), true, 1, false, Durations.FOREVER),
          _ -> {});
    }

    run(
        Command.WriteAll.of(
            IntStream.range(0, count).mapToObj(i -> Write.of(Tuple.of("in", i))).toList()));

    assertThat(replies.subList(1, replies.size()))
        .isEqualTo(
            IntStream.range(0, count)
                .mapToObj(i -> new Reply.Tuples(List.of(Tuple.of("in", i))))
                .toList());
    assertThat(engine.shared.budget.storedBytes).isZero();
  }

  @Test
  void equalInputsWithTooFewTuplesFailWithoutTryingEveryOrder() {
    IntStream.range(0, 15).forEach(i -> engine.write(session, Tuple.of("player", i)));

    run(
        new Command.Acquire(
            Collections.nCopies(16, Input.take(Template.of("player", any()))),
            ClaimOptions.DEFAULT,
            0));

    assertThat(replies).containsExactly(Reply.NONE);
  }

  @Test
  void aLongTransactionKeepsNoRecordOfWhatItWroteAndTookAgain() {
    run(new Command.Begin(ClaimOptions.DEFAULT));
    long transaction = ((Reply.Numeric) replies.getFirst()).value();

    for (int i = 0; i < MANY; i++) {
      engine.execute(
          session,
          transaction,
          new Command.Replace(Template.all(), Write.of(Tuple.of(i))),
          replies::add);
    }

    assertThat(replies.getLast())
        .isEqualTo(new Reply.Replaced(transaction + MANY, Tuple.of(MANY - 2)));
    assertThat(session.space.transactions.find(transaction).locked).hasSizeLessThan(100);
  }

  @Test
  void ofAThousandReadersThatAllWantToTakeTheOldestIsLeft() {
    engine.write(session, Tuple.of("counter"));
    IntStream.range(0, 1000).forEach(_ -> run(new Command.Begin(ClaimOptions.DEFAULT)));
    List<Long> transactions =
        replies.stream().map(reply -> ((Reply.Numeric) reply).value()).toList();
    Map<Long, Reply> last = new TreeMap<>();
    for (boolean takes : List.of(false, true)) {
      for (long id : transactions) {
        engine.execute(
            session,
            id,
            new Command.Fetch(Template.all(), takes, 1, false, Durations.FOREVER),
            reply -> last.put(id, reply));
      }
    }

    engine.advance(50_000_000);

    assertThat(last.remove(transactions.getFirst()))
        .isEqualTo(new Reply.Tuples(List.of(Tuple.of("counter"))));
    assertThat(last.values())
        .allMatch(
            reply ->
                reply instanceof Reply.Failure failure
                    && failure.kind() == Reply.Failure.Kind.DEADLOCK);
  }

  private void claim(Template... inputs) {
    run(
        new Command.Acquire(
            Stream.of(inputs).map(Input::take).toList(), ClaimOptions.DEFAULT, Durations.FOREVER));
  }

  private void run(Command command) {
    engine.execute(session, Engine.NO_TRANSACTION, command, replies::add);
  }
}
