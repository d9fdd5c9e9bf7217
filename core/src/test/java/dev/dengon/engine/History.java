package dev.dengon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.DeadLetter;
import dev.dengon.Limits;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives each step to an engine and to the model, and demands the same replies at the same times.
 */
final class History {
  static final String SPACE = "space";

  /** The errors that a history gives. Others are the engine's own words, which the model lacks. */
  static final String OWN_ERROR = "boom";

  final Engine engine;
  final Model model;

  /** How often each kind of reply came, at once and after a wait. */
  final Map<String, Integer> seen = new TreeMap<>();

  private final List<Supplier<String>> steps = new ArrayList<>();
  private final Map<Integer, Waiter> waiters = new HashMap<>();
  private final Map<Integer, String> actual = new TreeMap<>();
  private final Map<Integer, String> expected = new TreeMap<>();

  History(Limits limits) {
    engine = new Engine(limits, 0);
    model = new Model(limits.get(Limits.Limit.MEMORY));
  }

  Session open(boolean local) {
    Session session = engine.open(SPACE, "client" + steps.size(), local);
    execute(session, Engine.NO_TRANSACTION, new Command.Count(Template.all()));
    return session;
  }

  void execute(Session session, long transaction, Command command) {
    int number = steps.size();
    steps.add(() -> session.name + " in " + transaction + ": " + command);
    Waiter waiter =
        engine.execute(
            session, transaction, command, reply -> received(number, transaction, reply));
    if (waiter != null) {
      waiters.put(number, waiter);
    }
    model.execute(
        number,
        session,
        transaction,
        command,
        reply -> note(expected, number, reply, model.state.clock.now));
    compare();
  }

  void withdraw(int number) {
    steps.add(() -> "withdraw #" + number);
    engine.withdraw(waiters.get(number));
    model.withdraw(number);
    compare();
  }

  void close(Session session) {
    steps.add(() -> "close " + session.name);
    engine.close(session);
    model.close(session);
    compare();
  }

  void pass(long nanos) {
    long time = model.state.clock.now + nanos;
    steps.add(() -> "advance to " + time);
    engine.advance(time);
    model.advance(time);
    compare();
  }

  /** Describes the last steps, and the calls that waited or were answered during the very last. */
  String describeEnd() {
    return IntStream.range(0, steps.size())
        .filter(i -> i >= steps.size() - 20 || waiters.containsKey(i) || actual.containsKey(i))
        .mapToObj(i -> (waiters.containsKey(i) ? "waits #" : "#") + i + " " + steps.get(i).get())
        .collect(Collectors.joining("\n"));
  }

  private void received(int number, long transaction, Reply reply) {
    String kind =
        reply instanceof Reply.Failure failure
            ? failure.kind().name()
            : reply.getClass().getSimpleName();
    seen.merge(waiters.remove(number) == null ? kind : kind + " after a wait", 1, Integer::sum);
    if (kind.equals("DEADLOCK") && !model.deadlockVictims.contains(transaction)) {
      model.deadlockVictims.add(transaction);
    }
    note(actual, number, reply, engine.shared.timers.now());
  }

  /** Replies are compared as text, which unlike equality tells 1 from 1.0. */
  private static void note(Map<Integer, String> replies, int number, Reply reply, long time) {
    Object comparable =
        switch (reply) {
          case Reply.Failure failure -> failure.kind();
          case Reply.Inspected(Status status) -> new Reply.Spaces(List.of(status.summary()));
          case Reply.DeadLetters(List<DeadLetter> letters) ->
              letters.stream()
                  .map(
                      letter ->
                          List.of(
                              letter.id(),
                              letter.tuple(),
                              letter.attempts(),
                              letter.error().equals(OWN_ERROR),
                              letter.diedAt()))
                  .toList();
          default -> reply;
        };
    assertThat(replies.put(number, comparable + " at " + time)).as("an earlier reply").isNull();
  }

  private void compare() {
    assertThat(actual).isEqualTo(expected);
    actual.clear();
    expected.clear();
  }
}
