package dev.dengon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.RandomTuples;
import dev.dengon.Template;
import dev.dengon.command.Command;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Runs seeded histories on the engine and on {@link Model}. {@code -Dhistories=N} runs N times as
 * many.
 */
class EngineModelTest {
  private static final int SCALE = Integer.getInteger("histories", 1);

  /**
   * A kind of history.
   *
   * @param spread how many distinct values a field has
   * @param tuples how many tuples the space is topped up to
   * @param inTransactions the percentage of commands that run in one
   * @param burst if not 0, the space is emptied until calls queue up, and then gets so many tuples
   *     at once
   */
  private record Mix(
      Limits limits,
      int steps,
      int spread,
      int tuples,
      int maxWaiters,
      int maxInputs,
      int inTransactions,
      int burst) {}

  private final Map<String, Integer> seen = new TreeMap<>();
  private final IntSummaryStatistics indexCounts = new IntSummaryStatistics();

  @Test
  void agreesWhenManyCallsWaitForFewTuples() {
    run(120, new Mix(Limits.DEFAULT, 250, 3, 0, 25, 3, 25, 0));

    assertThat(seen)
        .containsKeys(
            "Tuples after a wait",
            "Claimed after a wait",
            "Replaced after a wait",
            "None after a wait",
            "CLOSED after a wait",
            "BAD_REQUEST");
  }

  @Test
  void agreesWhenTransactionsFightOverLocks() {
    run(120, new Mix(Limits.DEFAULT, 250, 2, 2, 14, 3, 65, 0));

    assertThat(seen)
        .containsKeys("DEADLOCK after a wait", "LOST after a wait", "LOST", "Committed");
  }

  @Test
  void agreesWhenBatchesMeetLongQueues() {
    run(30, new Mix(Limits.DEFAULT, 400, 2, 0, 50, 2, 10, 12));

    assertThat(seen).containsKeys("Tuples after a wait", "Claimed after a wait");
  }

  @Test
  void agreesWhenMemoryIsShort() {
    run(80, new Mix(Limits.DEFAULT.with(Limit.MEMORY, 3000), 250, 3, 0, 12, 3, 35, 0));

    assertThat(seen).containsKeys("FULL", "FULL after a wait", "Numeric after a wait");
  }

  @Test
  void agreesWhileIndexesAreBuiltAndEvicted() {
    run(2, new Mix(Limits.DEFAULT.with(Limit.INDEXES, 2), 2500, 40, 300, 6, 2, 25, 0));
    assertThat(indexCounts.getMax()).isBetween(4, 8);

    run(2, new Mix(Limits.DEFAULT, 2500, 40, 300, 6, 2, 25, 0));
    assertThat(indexCounts.getMax()).isGreaterThan(12);
  }

  private void run(int histories, Mix mix) {
    for (int seed = 0; seed < histories * SCALE; seed++) {
      History history = new History(mix.limits);
      try {
        play(history, new Random(seed), mix);
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("seed " + seed + " ended with\n" + history.describeEnd(), failure);
      }
      history.seen.forEach((kind, count) -> seen.merge(kind, count, Integer::sum));
    }
  }

  private void play(History history, Random random, Mix mix) {
    ModelState state = history.model.state;
    RandomTuples tuples = new RandomTuples(random, mix.spread);
    RandomCommands commands = new RandomCommands(random, tuples, state, mix.maxInputs);
    List<Session> sessions =
        new ArrayList<>(List.of(history.open(true), history.open(false), history.open(false)));
    for (int step = 0; step < mix.steps; step++) {
      Session session = tuples.pick(sessions);
      int choice = random.nextInt(100);
      if (mix.burst > 0 && state.waiting.size() > mix.maxWaiters / 2 && choice < 30) {
        history.execute(
            session, Engine.NO_TRANSACTION, Command.WriteAll.of(commands.writes(mix.burst)));
      } else if (mix.burst > 0
          && choice < 50
          && state.rows.stream().anyMatch(row -> row.isAvailable() && row.readers.isEmpty())) {
        history.execute(session, Engine.NO_TRANSACTION, new Command.Clear(Template.all()));
      } else if (state.rows.size() < mix.tuples) {
        history.execute(
            session,
            Engine.NO_TRANSACTION,
            Command.WriteAll.of(commands.writes(1 + mix.tuples / 10)));
      } else if (state.waiting.size() > mix.maxWaiters
          || (choice < 2 && !state.waiting.isEmpty())) {
        history.withdraw(tuples.pick(state.waiting).number);
      } else if (choice < 10) {
        history.pass(random.nextBoolean() ? 50_000_000 : random.nextInt(100_000_000));
      } else if (choice == 10 && random.nextBoolean()) {
        history.close(session);
        sessions.set(sessions.indexOf(session), history.open(random.nextBoolean()));
      } else if (choice >= 100 - mix.inTransactions && !state.transactions.isEmpty()) {
        // Now and then a transaction that has ended, or never was.
        history.execute(
            session,
            random.nextInt(30) == 0 ? state.nextId : tuples.pick(state.transactions).id,
            commands.inTransaction());
      } else {
        history.execute(session, Engine.NO_TRANSACTION, commands.outsideTransactions());
      }
    }
    indexCounts.accept(sessions.getFirst().space.entries.available.indexCount());
    compareContentsAndEmpty(history, sessions, random.nextBoolean());
  }

  private static void compareContentsAndEmpty(
      History history, List<Session> sessions, boolean drops) {
    Session last = history.open(true);
    Consumer<Command> run = command -> history.execute(last, Engine.NO_TRANSACTION, command);
    List.of(new Command.Dump(), new Command.ListDead(Template.all()), new Command.Inspect())
        .forEach(run);
    Engine engine = history.engine;
    if (drops) {
      engine.drop(History.SPACE);
    } else {
      sessions.forEach(history::close);
      List.of(new Command.Clear(Template.all()), new Command.PurgeDead(Template.all()))
          .forEach(run);
      history.pass(50_000_000);
      assertThat(last.space.lines.all()).isEmpty();
      assertThat(
              last.space.lines.takers.isEmpty()
                  && last.space.lines.readers.isEmpty()
                  && last.space.lines.waitingOnLocks.isEmpty())
          .isTrue();
      News news = last.space.news;
      assertThat(List.of(news.arrived, news.unlocked, news.left, news.contended, news.writers))
          .allMatch(Collection::isEmpty);
    }
    assertThat(engine.shared.budget.storedBytes).isZero();
    assertThat(engine.shared.budget.transactions).isZero();
    assertThat(engine.nextDeadline()).isEqualTo(Durations.FOREVER);
    assertThat(engine.dependsOnTime()).isFalse();
  }
}
