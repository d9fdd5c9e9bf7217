package dev.dengon.wire;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Bytes;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.engine.Replica;
import dev.dengon.value.Durations;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What room, outages and new terms do to a replica that reads them from the log. */
class LoggedEventsTest {
  private static final long SECOND = 1_000_000_000;
  private static final Limits LIMITS = Limits.DEFAULT.with(Limit.MEMORY, 10_000);
  private static final Tuple JOB = Tuple.of("job");
  private static final Template ANY_JOB = Template.of("job");
  private static final ClaimOptions ONE_ATTEMPT = ClaimOptions.DEFAULT.withAttempts(1);

  private final Transcript transcript = new Transcript();
  private final Replica replica = new Replica(transcript);
  private long requests;

  @BeforeEach
  void start() {
    apply(new Event.NewTerm(SECOND, LIMITS));
    greet(1);
    greet(2);
  }

  @Test
  void lackOfRoomRefusesGrowthWithItsReasonAndLetsTakesGoOn() {
    ask(1, write(JOB, 0));
    apply(new Event.Room(0, "the disk is nearly full"));

    assertThat(ask(1, write(JOB, 0)))
        .singleElement()
        .isInstanceOfSatisfying(
            Reply.Failure.class,
            refusal -> {
              assertThat(refusal.kind()).isEqualTo(Reply.Failure.Kind.FULL);
              assertThat(refusal.message()).contains("the disk is nearly full");
            });
    assertThat(ask(1, fetch(true))).containsExactly(new Reply.Tuples(List.of(JOB)));
    assertThat(replica.storedBytes()).isZero();
  }

  @Test
  void moreRoomLetsAWaitingWriteIn() {
    apply(new Event.Room(0, "the disk is nearly full"));
    assertThat(ask(1, write(JOB, Durations.FOREVER))).isEmpty();
    assertThat(apply(new Event.Room(5000, ""))).singleElement().isInstanceOf(Reply.Numeric.class);
    assertThat(replica.spacesWithTuples()).containsExactly("space");
  }

  @Test
  void roomNeverExceedsTheMemoryLimit() {
    apply(new Event.Room(Long.MAX_VALUE, "the disk"));
    assertThat(ask(1, write(Tuple.of(new byte[20_000]), 0)).toString()).contains("memory=10000");
  }

  @Test
  void aNewTermStartsWithAllItsMemory() {
    apply(new Event.Room(0, "the last leader's disk"));
    apply(new Event.NewTerm(SECOND, LIMITS));
    greet(3);
    assertThat(ask(3, write(JOB, 0))).singleElement().isInstanceOf(Reply.Numeric.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeadlineThatPassesInAnOutageIsNoAttempt(boolean newTerm) {
    ask(1, write(JOB, 0));
    ask(1, claim(ONE_ATTEMPT.withDeadline(ofSeconds(2))));
    apply(newTerm ? new Event.NewTerm(9 * SECOND, LIMITS) : new Event.Time(9 * SECOND, true));
    greet(3);

    assertThat(ask(3, claim(ONE_ATTEMPT.withDeadline(ofSeconds(2)))))
        .singleElement()
        .isInstanceOfSatisfying(Reply.Claimed.class, claim -> assertThat(claim.attempt()).isOne());
    apply(new Event.Time(11 * SECOND, false));
    assertThat(ask(3, new Command.ListDead(ANY_JOB)).toString()).contains("the deadline passed");
  }

  @Test
  void aClaimThatFallsDueInAnOutageHasItsLeaseFromTheEnd() {
    ask(1, claim(ONE_ATTEMPT));
    ask(
        2,
        Command.WriteAll.of(List.of(new Write(JOB, WriteOptions.DEFAULT.withDelay(ofSeconds(1))))));
    Reply.Claimed claim = (Reply.Claimed) apply(new Event.Time(50 * SECOND, true)).getFirst();
    apply(new Event.Time(59 * SECOND, false));
    assertThat(ask(1, claim.transaction(), new Command.Commit(List.of(), false)))
        .singleElement()
        .isInstanceOf(Reply.Committed.class);
  }

  @Test
  void aNewTermServesNoWaiterThatAnotherHeldBack() {
    ask(1, write(JOB, 0));
    ask(1, begin(1), fetch(false));
    assertThat(ask(1, fetch(true))).as("a take behind the read lock").isEmpty();
    assertThat(ask(2, begin(2), fetch(false))).as("a read behind the take").isEmpty();
    assertThat(apply(new Event.NewTerm(SECOND, LIMITS))).isEmpty();
  }

  @Test
  void aNewTermLetsInNoWriteThatStoodBehindALargerOne() {
    ask(1, write(Tuple.of(new byte[9000]), 0));
    ask(1, write(Tuple.of(new byte[5000]), Durations.FOREVER));
    long stored = replica.storedBytes();
    apply(new Event.Room(stored, "the disk"));
    ask(2, write(JOB, Durations.FOREVER));
    assertThat(apply(new Event.Room(Long.MAX_VALUE, ""))).isEmpty();

    assertThat(apply(new Event.NewTerm(SECOND, LIMITS))).isEmpty();
    assertThat(replica.storedBytes()).isEqualTo(stored);
  }

  private static Command write(Tuple tuple, long waitForRoom) {
    return new Command.WriteAll(List.of(Write.of(tuple)), waitForRoom);
  }

  private static Command fetch(boolean takes) {
    return new Command.Fetch(ANY_JOB, takes, 1, false, Durations.FOREVER);
  }

  private static Command claim(ClaimOptions options) {
    return new Command.Acquire(List.of(Input.take(ANY_JOB)), options, Durations.FOREVER);
  }

  private long begin(long connection) {
    return ((Reply.Numeric) ask(connection, new Command.Begin(ClaimOptions.DEFAULT)).getFirst())
        .value();
  }

  private void greet(long connection) {
    Bytes secret = Bytes.of(new byte[1]);
    apply(new Event.Greet(connection, new Hello("space", "worker", 60_000, 0, secret, 0), secret));
  }

  private List<Reply> ask(long connection, Command command) {
    return ask(connection, 0, command);
  }

  private List<Reply> ask(long connection, long transaction, Command command) {
    return apply(
        new Event.Ask(connection, Event.Ask.Kind.COMMAND, ++requests, 0, transaction, command));
  }

  private List<Reply> apply(Event event) {
    EventWriter writer = new EventWriter();
    writer.write(event);
    new EventReader().read(writer.finish(), replica::apply);
    return transcript.drain().stream()
        .map(Transcript.Said::content)
        .filter(Reply.class::isInstance)
        .map(Reply.class::cast)
        .toList();
  }
}
