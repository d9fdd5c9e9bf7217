package dev.dengon.server;

import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.journal.Journal;
import dev.dengon.journal.Sequencer;
import dev.dengon.journal.Storage;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import dev.dengon.wire.FrameOutput;
import dev.dengon.wire.ReplyWriter;
import dev.dengon.wire.RequestReader;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** What all connections share. Only the server's thread touches it. */
final class Hub {
  /** A connection that has not greeted within this time is closed. */
  private static final long GREETING_MILLIS = 10_000;

  final Limits limits;
  final RequestReader requests;
  final FrameOutput output = new FrameOutput();
  final ReplyWriter replies = new ReplyWriter(output);
  final Storage storage;
  final Pulse pulse;
  final Executor edge;

  private final Clock clock;
  private final Map<Journal, Sequencer> sequencers = new HashMap<>();
  private final ArrayDeque<Connection> withReplies = new ArrayDeque<>();

  /** Connections whose requests wait for a journal to catch up, longest-waiting first. */
  private final Set<Connection> paused = new LinkedHashSet<>();

  private int connections;
  private long bufferedBytes;

  Hub(Limits limits, Clock clock, Storage storage, Executor serverThread) {
    this.limits = limits;
    this.clock = clock;
    this.storage = storage;
    this.pulse = new Pulse(storage);
    this.requests = new RequestReader(limits);
    this.edge =
        task -> {
          try {
            serverThread.execute(task);
          } catch (RejectedExecutionException closed) {
            // The server has stopped, and has nobody left to tell.
          }
        };
  }

  /** Starts the storage's journals, as soon as it has any. */
  void start() {
    if (sequencers.isEmpty()) {
      for (Journal journal : storage.journals()) {
        sequencers.put(journal, new Sequencer(journal, limits, clock, edge, this::afterAnswers));
      }
      sequencers.values().forEach(Sequencer::start);
    }
  }

  /** Returns null on a node that is not yet part of a cluster. */
  @Nullable Sequencer sequencerOf(String space) {
    start();
    return sequencers.isEmpty() ? null : sequencers.get(storage.journalOf(space));
  }

  void beat() {
    start();
    pulse.beat();
    sendReplies();
  }

  void flushLater(Connection connection) {
    withReplies.add(connection);
  }

  /** Sends the replies that the work has produced. */
  void sendReplies() {
    for (Connection connection = withReplies.poll();
        connection != null;
        connection = withReplies.poll()) {
      connection.flush();
    }
  }

  void resumeLater(Connection connection) {
    paused.add(connection);
  }

  private void afterAnswers() {
    sendReplies();
    if (!paused.isEmpty()) {
      paused.forEach(connection -> edge.execute(connection::work));
      paused.clear();
    }
  }

  /** Counts a new connection, and throws if it is one too many. */
  void connected() {
    limits.check(Limit.CONNECTIONS, ++connections);
  }

  void disconnected() {
    connections--;
  }

  /** Runs the task on the server's thread once the time for a greeting is up. */
  Clock.Alarm atGreetingDeadline(Runnable task) {
    return clock.at(Durations.after(clock.now(), GREETING_MILLIS), () -> edge.execute(task));
  }

  /** Sets memory aside for a large frame that is arriving. One frame alone always gets it. */
  void reserve(long bytes) {
    if (bufferedBytes > 0) {
      limits.check(Limit.BUFFER_BYTES, bufferedBytes + bytes);
    }
    bufferedBytes += bytes;
  }

  void release(long bytes) {
    bufferedBytes -= bytes;
  }
}
