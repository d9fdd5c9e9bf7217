package dev.dengon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.value.Durations;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Corners that random histories seldom reach. Each step is also checked against the model. */
class EngineScenarioTest {
  private static final long OUTSIDE = Engine.NO_TRANSACTION;

  private final History history = new History(Limits.DEFAULT.with(Limits.Limit.MEMORY, 2000));
  private final Session session = history.open(true);

  @Test
  void aTransactionSpendsTheRoomOfWhatItTookOnlyOnce() {
    Tuple large = Tuple.of("x".repeat(1500));
    write(OUTSIDE, large, WriteOptions.DEFAULT);
    long transaction = begin();
    fetch(transaction, Template.all(), true);

    write(transaction, large, WriteOptions.DEFAULT);
    assertThat(history.seen).doesNotContainKey("FULL");
    write(transaction, large, WriteOptions.DEFAULT);

    assertThat(history.seen).containsEntry("FULL", 1);
  }

  @Test
  void aTransactionsBlockedCallsSeeItsOwnWriteWhenTheDelayEnds() {
    long transaction = begin();
    fetch(transaction, Template.of("job"), true);
    fetch(transaction, Template.of("job"), false);
    write(transaction, Tuple.of("job"), WriteOptions.DEFAULT.withDelay(Duration.ofMillis(5)));

    history.pass(5_000_000);

    assertThat(history.seen).containsEntry("Tuples after a wait", 2);
  }

  @Test
  void aReadLockIsRefusedForAJoinThatTheSameWriteWakes() {
    write(OUTSIDE, Tuple.of("shared"), WriteOptions.DEFAULT);
    fetch(begin(), Template.of("shared"), false);
    claim(Input.take(Template.of("shared")), Input.read(Template.of("go")));
    claim(Input.read(Template.of("shared")), Input.read(Template.of("go")));

    write(OUTSIDE, Tuple.of("go"), WriteOptions.DEFAULT);

    assertThat(history.seen).doesNotContainKey("Claimed after a wait");
  }

  private long begin() {
    history.execute(session, OUTSIDE, new Command.Begin(ClaimOptions.DEFAULT));
    return history.model.state.transactions.getLast().id;
  }

  private void write(long transaction, Tuple tuple, WriteOptions options) {
    history.execute(session, transaction, Command.WriteAll.of(List.of(new Write(tuple, options))));
  }

  private void fetch(long transaction, Template template, boolean takes) {
    history.execute(
        session, transaction, new Command.Fetch(template, takes, 1, false, Durations.FOREVER));
  }

  private void claim(Input... inputs) {
    history.execute(
        session,
        OUTSIDE,
        new Command.Acquire(List.of(inputs), ClaimOptions.DEFAULT, Durations.FOREVER));
  }
}
