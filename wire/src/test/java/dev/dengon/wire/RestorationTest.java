package dev.dengon.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.dengon.command.Event;
import dev.dengon.command.Fact;
import dev.dengon.command.Reply;
import dev.dengon.engine.Replica;
import dev.dengon.engine.Restoration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * A leader runs straight through its own events. A follower decodes them, and is again and again
 * replaced by what a snapshot of it restores. Nothing may tell the two apart.
 */
class RestorationTest {
  private static final int HISTORIES = Integer.getInteger("histories", 60);
  private static final int EVENTS = 700;

  /**
   * What the snapshots have held and the replicas have said, to show that all was put to the test.
   */
  private final Set<String> seen = new TreeSet<>();

  @Test
  void aRestoredFollowerAnswersAsTheLeaderDoes() throws IOException {
    for (long seed = 0; seed < HISTORIES; seed++) {
      run(seed);
    }
    // Here a transaction is due to hear of its own writes while none of its calls is blocked.
    run(1362);
    assertThat(seen)
        .contains(
            "AVAILABLE",
            "HELD",
            "UNCOMMITTED",
            "DELAYED",
            "DEAD",
            "ephemeral",
            "failed",
            "expiring")
        .contains("closed caller", "kept Tuples", "kept Claimed", "kept Inspected", "two readers")
        .contains("contended", "writers", "deadlock check", "waits for room", "second key", "join")
        .contains("DEADLOCK", "FULL", "LIMIT", "LOST", "CLOSED")
        .doesNotContain("OUTCOME_UNKNOWN");
  }

  private void run(long seed) throws IOException {
    RandomEvents events = new RandomEvents(seed);
    Random random = new Random(~seed);
    int eventsPerSnapshot = 2 + random.nextInt(40);
    Transcript led = new Transcript();
    Transcript followed = new Transcript();
    Replica leader = new Replica(led);
    Replica follower = new Replica(followed);
    EventWriter writer = new EventWriter();
    EventReader reader = new EventReader();
    for (int step = 0; step < EVENTS; step++) {
      Event event = events.next();
      leader.apply(event);
      writer.write(event);
      reader.read(writer.finish(), follower::apply);

      List<Transcript.Said> said = led.drain();
      // As text, which unlike equality tells 1 from 1.0.
      assertThat(followed.drain() + " then " + follower.nextDeadline())
          .as("seed %d, step %d: %s", seed, step, event)
          .isEqualTo(said + " then " + leader.nextDeadline());
      said.forEach(events::hear);
      said.forEach(this::note);

      if (random.nextInt(eventsPerSnapshot) == 0) {
        List<Fact> facts = follower.capture();
        facts.forEach(this::note);
        follower = restore(bytesOf(facts), followed);
        assertThat(follower.storedBytes()).isEqualTo(leader.storedBytes());
        assertSameState(follower, leader, "seed " + seed + ", step " + step);
      }
    }
  }

  @Test
  void laterEventsLeaveACaptureAsItIs() throws IOException {
    RandomEvents events = new RandomEvents(1);
    Transcript transcript = new Transcript();
    Replica replica = new Replica(transcript);
    List<List<Fact>> captures = new ArrayList<>();
    List<byte[]> writtenAtOnce = new ArrayList<>();
    for (int step = 0; step < EVENTS; step++) {
      captures.add(replica.capture());
      writtenAtOnce.add(bytesOf(captures.getLast()));
      replica.apply(events.next());
      transcript.drain().forEach(events::hear);
    }
    for (int step = 0; step < EVENTS; step++) {
      assertThat(bytesOf(captures.get(step))).isEqualTo(writtenAtOnce.get(step));
    }
  }

  private static byte[] bytesOf(List<Fact> facts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Snapshots.write(facts, bytes);
    return bytes.toByteArray();
  }

  private static Replica restore(byte[] snapshot, Transcript transcript) throws IOException {
    FactReader reader = new FactReader(new ByteArrayInputStream(snapshot));
    assertThat(reader.version()).isEqualTo(Snapshots.VERSION);
    Restoration restoration = new Restoration(transcript);
    reader.readFacts(restoration);
    return restoration.finish();
  }

  /** Finds a difference at once that might take many events to show in an answer. */
  private static void assertSameState(Replica follower, Replica leader, String when)
      throws IOException {
    List<Fact> actual = inFixedOrder(follower.capture());
    List<Fact> expected = inFixedOrder(leader.capture());
    if (!Arrays.equals(bytesOf(actual), bytesOf(expected))) {
      int same = 0;
      while (Arrays.equals(
          bytesOf(List.of(actual.get(same))), bytesOf(List.of(expected.get(same))))) {
        same++;
      }
      fail(
          "at %s the follower has %s, and the leader %s",
          when, actual.get(same), expected.get(same));
    }
  }

  private static List<Fact> inFixedOrder(List<Fact> facts) {
    return facts.stream()
        .sorted(
            Comparator.comparingLong(fact -> fact instanceof Fact.Waiting call ? call.rank() : -1))
        .toList();
  }

  private void note(Transcript.Said said) {
    if (said.content() instanceof Reply.Failure failure) {
      seen.add(failure.kind().name());
    }
  }

  private void note(Fact fact) {
    switch (fact) {
      case Fact.Stored stored -> {
        seen.add(stored.state().name());
        noteIf(stored.owner() >= 0, "ephemeral");
        noteIf(stored.failures() != null, "failed");
      }
      case Fact.Tuples run -> noteIf(run.expiries().length > 2, "expiring");
      case Fact.Caller caller -> noteIf(caller.closed(), "closed caller");
      case Fact.Kept kept -> seen.add("kept " + kept.reply().getClass().getSimpleName());
      case Fact.Readers readers -> noteIf(readers.transactions().length > 1, "two readers");
      case Fact.Space space ->
          noteIf(!space.deadlockCheck().equals(Fact.Alarm.NEVER), "deadlock check");
      case Fact.Pending pending -> {
        noteIf(pending.contended().length > 0, "contended");
        noteIf(pending.writers().length > 0, "writers");
      }
      case Fact.Waiting call -> {
        noteIf(call.refusal() != null, "waits for room");
        noteIf(call.line() != null && call.line().keys()[0] > 0, "second key");
        noteIf(call.line() != null && call.line().inputs().size() > 1, "join");
      }
      default -> {}
    }
  }

  private void noteIf(boolean holds, String what) {
    if (holds) {
      seen.add(what);
    }
  }
}
