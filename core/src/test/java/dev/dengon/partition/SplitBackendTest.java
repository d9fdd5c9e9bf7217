package dev.dengon.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.OutcomeUnknownException;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Partitioning;
import dev.dengon.command.Reply;
import dev.dengon.spi.BackedSpace;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** Failures of single partitions. */
class SplitBackendTest {
  private static final List<Tuple> TAKEN = List.of(Tuple.of("job"));

  /** Gives these replies in turn, as whichever partition is asked, and then none. */
  private record Scripted(Queue<Reply> replies) implements Backend {
    @Override
    public void submit(Call call) {
      call.receive(Objects.requireNonNullElse(replies.poll(), Reply.NONE));
    }

    @Override
    public boolean submitAndWait(Call call) {
      submit(call);
      return true;
    }

    @Override
    public void withdraw(Call call) {}

    @Override
    public boolean needsRenewals() {
      return false;
    }

    @Override
    public Clock clock() {
      return Clock.system();
    }

    @Override
    public void close() {}
  }

  private static Space failingMidway(Reply.Failure.Kind kind) {
    Backend both =
        new Scripted(
            new ArrayDeque<>(List.of(new Reply.Tuples(TAKEN), new Reply.Failure(kind, "cut off"))));
    return new BackedSpace(SplitBackend.open("jobs", new Partitioning(0, 2), 1, _ -> both));
  }

  @Test
  void aTransactionThatARenewalFindsLostIsForgotten() {
    Reply lost = new Reply.Failure(Reply.Failure.Kind.LOST, "its lease ran out");
    Backend both = new Scripted(new ArrayDeque<>(List.of(new Reply.Numeric(7), Reply.NONE, lost)));
    Backend split = SplitBackend.open("jobs", new Partitioning(0, 2), 1, _ -> both);
    Transaction transaction = new BackedSpace(split).begin();
    assertThat(transaction.tryTake(Template.of("job"))).isEmpty();
    assertThat(Ids.local(transaction.fence())).isEqualTo(7);

    split.submit(new Call(-1, new Command.KeepAlive()));
    assertThatThrownBy(transaction::fence).hasMessageContaining("until it ends");
  }

  @Test
  void anUnknownOutcomeIsThrownOnceByTheNextCall() {
    try (Space space = failingMidway(Reply.Failure.Kind.OUTCOME_UNKNOWN)) {
      assertThat(space.takeAll(Template.all())).isEqualTo(TAKEN);
      assertThatThrownBy(() -> space.takeAll(Template.all()))
          .isInstanceOf(OutcomeUnknownException.class)
          .hasMessageContainingAll("an earlier one", "cut off");
      assertThat(space.takeAll(Template.all())).isEmpty();
    }
  }

  @Test
  void aFailureThatTookNothingOnlyEndsTheCall() {
    try (Space space = failingMidway(Reply.Failure.Kind.UNREACHABLE)) {
      assertThat(space.takeAll(Template.all())).isEqualTo(TAKEN);
      assertThat(space.takeAll(Template.all())).isEmpty();
    }
  }
}
