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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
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
  static final String NOT_LEADER = "no leader can be reached, which takes a majority of the nodes";

  private static final int MAX_WAITING_BYTES = 2 << 20;
  private static final int MAX_WAITING_EVENTS = 16_384;
  private static final long RETRY_MILLIS = 100;
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(20);

  @SuppressWarnings("ArrayRecordComponent")
  private record Batch(long id, List<Event> events, byte[] encoded, long sentAt) {}

  /** Completes when this node first has its term in the log. */
  final CompletableFuture<Void> firstServed = new CompletableFuture<>();

  private final Consumer<Boolean> onLeadership;
  private final LongFunction<Event.@Nullable Room> room;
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
  private final Linger linger = new Linger(() -> onEdge(this::flush));
  private List<Event> waiting = new ArrayList<>();
  private long nextBatch = new java.security.SecureRandom().nextLong();
  private boolean leading;
  private long lastTime;

  /** {@code onLeadership} hears, on any thread, whether this node leads from now on. */
  RaftJournal(Consumer<Boolean> onLeadership, LongFunction<Event.@Nullable Room> room) {
    this.onLeadership = onLeadership;
    this.room = room;
  }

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
    if (event instanceof Event.Ask) {
      linger.arrived();
    } else if (event instanceof Event.Time time) {
      lastTime = time.time();
    }
  }

  @Override
  public void flush() {
    if (inFlight == null && !waiting.isEmpty() && (isBackedUp() || !linger.holds())) {
      linger.end();
      Batch batch = new Batch(nextBatch++, waiting, writer.finish(), System.nanoTime());
      waiting = new ArrayList<>();
      inFlight = batch;
      submit(batch, 0);
    }
  }

  @Override
  public boolean isBackedUp() {
    return writer.size() > MAX_WAITING_BYTES || waiting.size() > MAX_WAITING_EVENTS;
  }

  @Override
  public boolean isStalled() {
    Batch batch = inFlight;
    return batch != null && System.nanoTime() - batch.sentAt > STALL_NANOS;
  }

  @Override
  public Event.@Nullable Room room(long memoryLimit) {
    return room.apply(memoryLimit);
  }

  /**
   * Gives up a batch that has had neither answer nor refusal for long. Any thread may call this.
   */
  void watch() {
    Batch batch = inFlight;
    if (batch != null && System.nanoTime() - batch.sentAt > GIVE_UP_NANOS) {
      onEdge(() -> failed(batch));
    }
  }

  private RaftServer.Division division() throws IOException {
    return requireNonNull(server).getDivision(requireNonNull(group));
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
      // The server would pass the request to a thread of its own, and wait for that.
      outcome = ((RaftClientAsynchronousProtocol) division()).submitClientRequestAsync(request);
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
          Batch done = inFlight;
          if (done != null && done.id == batch) {
            Listener listener = requireNonNull(edge).listener();
            inFlight = null;
            linger.answered(answers.size(), System.nanoTime() - done.sentAt);
            answers.forEach(answer -> answer.accept(listener));
            listener.applied(nextDeadline, hasClients);
            firstServed.complete(null);
            flush();
          }
        });
  }

  /** Called by Ratis's thread once everything from earlier terms has been applied. */
  synchronized void elected(long time) {
    // Another of Ratis's threads may have deposed this node already.
    if (isLeader()) {
      changeLeadership(time);
    }
  }

  /** Any thread may call this. */
  synchronized void deposed() {
    changeLeadership(-1);
  }

  private boolean isLeader() {
    try {
      return division().getInfo().isLeader();
    } catch (IOException closed) {
      return false;
    }
  }

  private void changeLeadership(long time) {
    electedAt = time;
    onLeadership.accept(time >= 0);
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
    linger.end();
    writer.finish();
    requireNonNull(edge).listener().deposed(NOT_LEADER);
  }

  private void leadIfElected() {
    long time = electedAt;
    if (!leading && time >= 0) {
      leading = true;
      requireNonNull(edge).listener().leading(Math.max(time, lastTime));
    }
  }

  private void onEdge(Runnable task) {
    Edge.run(edge, task);
  }
}
