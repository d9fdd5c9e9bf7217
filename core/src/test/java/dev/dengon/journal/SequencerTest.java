package dev.dengon.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Limits;
import dev.dengon.command.Event;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class SequencerTest {
  private static final long MILLIS = 1_000_000;

  private final List<Event> logged = new ArrayList<>();
  private long now;
  private boolean stalled;
  private Event.Room room;

  private final Journal journal =
      new Journal() {
        @Override
        public void start(Executor edge, Listener listener) {
          listener.leading(0);
          listener.applied(Durations.FOREVER, true);
        }

        @Override
        public void append(Event event) {
          logged.add(event);
        }

        @Override
        public void flush() {}

        @Override
        public boolean isBackedUp() {
          return false;
        }

        @Override
        public boolean isStalled() {
          return stalled;
        }

        @Override
        public Event.Room room(long memoryLimit) {
          return room;
        }
      };

  private final Clock clock =
      new Clock() {
        @Override
        public long now() {
          return now;
        }

        @Override
        public Alarm at(long time, Runnable task) {
          return () -> {};
        }
      };

  private final Sequencer sequencer =
      new Sequencer(journal, Limits.DEFAULT, clock, Runnable::run, () -> {});

  private void hearAfter(long millis) {
    now += millis * MILLIS;
    sequencer.begin();
    sequencer.append(new Event.Heard(1));
  }

  @Test
  void timeInWhichNoAnswerCouldGoOutCountsAgainstNoLease() {
    sequencer.start();
    hearAfter(300);
    stalled = true;
    hearAfter(300);
    stalled = false;
    hearAfter(300);

    assertThat(logged)
        .filteredOn(Event.Time.class::isInstance)
        .containsExactly(
            new Event.Time(300 * MILLIS, false),
            new Event.Time(600 * MILLIS, true),
            new Event.Time(900 * MILLIS, false));
  }

  @Test
  void roomIsLoggedWhenItChangesAndAgainInEachTerm() {
    Event.Room tight = new Event.Room(10, "tight");
    sequencer.start();
    room = tight;
    hearAfter(1);
    hearAfter(1);
    sequencer.deposed("gone");
    sequencer.leading(now);
    room = null;
    hearAfter(1);

    assertThat(logged)
        .filteredOn(Event.Room.class::isInstance)
        .containsExactly(tight, tight, new Event.Room(Limits.DEFAULT.get(Limits.Limit.MEMORY), ""));
  }
}
