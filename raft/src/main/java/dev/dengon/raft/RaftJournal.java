package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Event;
import dev.dengon.engine.Outlet;
import dev.dengon.journal.Journal;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import dev.dengon.wire.EventWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.jspecify.annotations.Nullable;

/**
 * One Raft group as a journal. One batch is in flight at a time, and all that arrives meanwhile
 * goes into the next, so many callers share a sync and the log never has a connection's events with
 * a gap. If a batch's fate is unknown, every connection is ended and a new term of events begins.
 */
final class RaftJournal implements Journal {
  private static final int MAX_WAITING_BYTES = 2 << 20;
  private static final int MAX_WAITING_EVENTS = 16_384;
  private static final long RETRY_MILLIS = 100;
  private static final String NOT_LEADER = "this node is not the leader";

  @SuppressWarnings("ArrayRecordComponent")
  private record Batch(long id, List<Event> events, byte[] encoded) {}

  private record Edge(Executor executor, Listener listener) {}

  /** Completes when this node first has its term in the log. */
  final CompletableFuture<Void> firstServed = new CompletableFuture<>();

  private final ClientId clientId = ClientId.randomId();
  private final AtomicLong callIds = new AtomicLong();
  private volatile @Nullable RaftServer server;
  private volatile @Nullable RaftGroupId group;
  private volatile @Nullable Edge edge;
  private volatile @Nullable Batch inFlight;

  /** The replica's time when this node was last elected, or -1 while it is not the leader. */
  private volatile long electedAt = -1;

  // Only the edge touches these.
  private final EventWriter writer = new EventWriter();
  private List<Event> waiting = new ArrayList<>();
  private long nextBatch = new java.security.SecureRandom().nextLong();
  private boolean leading;
  private long lastTime;

  void attach(RaftServer server, RaftGroupId group) {
    this.server = server;
    this.group = group;
  }

  @Override
  public void start(Executor executor, Listener listener) {
    edge = new Edge(executor, listener);
    restart();
  }

  @Override
  public void append(Event event) {
    writer.write(event);
    waiting.add(event);
    if (event instanceof Event.Time time) {
      lastTime = time.time();
    }
  }

  @Override
  public void flush() {
    if (inFlight == null && !waiting.isEmpty()) {
      Batch batch = new Batch(nextBatch++, waiting, writer.finish());
      waiting = new ArrayList<>();
      inFlight = batch;
      submit(batch, 0);
    }
  }

  @Override
  public boolean isBackedUp() {
    return writer.size() > MAX_WAITING_BYTES || waiting.size() > MAX_WAITING_EVENTS;
  }

  private void submit(Batch batch, int number) {
    RaftServer raft = requireNonNull(server);
    Fragment fragment = Fragment.of(batch.id, number, batch.encoded);
    RaftClientRequest request =
        RaftClientRequest.newBuilder()
            .setClientId(clientId)
            .setServerId(raft.getId())
            .setGroupId(requireNonNull(group))
            .setCallId(callIds.incrementAndGet())
            .setMessage(Message.valueOf(fragment.encode()))
            .setType(RaftClientRequest.writeRequestType())
            .build();
    CompletableFuture<RaftClientReply> outcome;
    try {
      outcome = raft.submitClientRequestAsync(request);
    } catch (IOException e) {
      outcome = CompletableFuture.failedFuture(e);
    }
    var _ =
        outcome.whenComplete(
            (reply, _) -> {
              if (reply == null || !reply.isSuccess()) {
                onEdge(() -> failed(batch));
              } else if (!fragment.last()) {
                onEdge(() -> submitNext(batch, number + 1));
              }
            });
  }

  private void submitNext(Batch batch, int number) {
    if (isInFlight(batch.id)) {
      submit(batch, number);
    }
  }

  private void failed(Batch batch) {
    if (isInFlight(batch.id)) {
      stopLeading();
      // Ratis also refuses entries while it hands over the lead, and may yet keep it.
      Clock.system()
          .at(
              Durations.after(Clock.system().now(), RETRY_MILLIS),
              () -> onEdge(this::leadIfElected));
    }
  }

  private boolean isInFlight(long batch) {
    return eventsOf(batch) != null;
  }

  /** Returns the events of a batch if it is the one in flight here. Any thread may call this. */
  @Nullable List<Event> eventsOf(long batch) {
    Batch current = inFlight;
    return current != null && current.id == batch ? current.events : null;
  }

  /** Called by Ratis's thread once a batch of this journal's has been committed and applied. */
  void applied(long batch, List<Consumer<Outlet>> answers, long nextDeadline, boolean hasClients) {
    onEdge(
        () -> {
          if (isInFlight(batch)) {
            Listener listener = requireNonNull(edge).listener;
            inFlight = null;
            answers.forEach(answer -> answer.accept(listener));
            listener.applied(nextDeadline, hasClients);
            firstServed.complete(null);
            flush();
          }
        });
  }

  /** Called by Ratis's thread once everything from earlier terms has been applied. */
  void elected(long time) {
    electedAt = time;
    onEdge(this::restart);
  }

  /** Any thread may call this. */
  void deposed() {
    electedAt = -1;
    onEdge(this::restart);
  }

  private void restart() {
    stopLeading();
    leadIfElected();
  }

  private void stopLeading() {
    leading = false;
    inFlight = null;
    waiting.clear();
    writer.finish();
    requireNonNull(edge).listener.deposed(NOT_LEADER);
  }

  private void leadIfElected() {
    long time = electedAt;
    if (!leading && time >= 0) {
      leading = true;
      requireNonNull(edge).listener.leading(Math.max(time, lastTime));
    }
  }

  private void onEdge(Runnable task) {
    Edge started = edge;
    if (started != null) {
      started.executor.execute(task);
    }
  }
}
