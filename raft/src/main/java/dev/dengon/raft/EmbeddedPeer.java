package dev.dengon.raft;

import static dev.dengon.command.Event.Ask.Kind.COMMAND;
import static dev.dengon.command.Event.Ask.Kind.GOODBYE;
import static dev.dengon.command.Event.Ask.Kind.PING;
import static dev.dengon.command.Event.Ask.Kind.WITHDRAW;

import dev.dengon.Bytes;
import dev.dengon.LimitException;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.command.Reply.Failure;
import dev.dengon.command.Welcome;
import dev.dengon.journal.Peer;
import dev.dengon.journal.Sequencer;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One client within the process, as the journal sees it. Only the edge's thread touches it.
 *
 * <p>Even a node alone starts a new term if its disk stalls, which ends every connection. The peer
 * then resumes as a remote client does: it gets the replies that it missed, and asks the rest
 * again.
 */
final class EmbeddedPeer implements Peer {
  static final Failure CLOSED = new Failure(Failure.Kind.CLOSED, "the space is closed");

  /** How long ephemeral tuples outlast a crash, once the directory is open again. */
  private static final long LEASE_MILLIS = 10_000;

  private static final int HEARTBEATS_PER_LEASE = 4;

  /** A withdrawal has the id of the request that it ends. Only a command has a call. */
  private record Request(Event.Ask.Kind kind, long id, @Nullable Call call, long madeAt) {}

  private enum State {
    APART,
    GREETING,
    CONNECTED
  }

  final CompletableFuture<Reply> opened = new CompletableFuture<>();
  final CompletableFuture<Reply> ended = new CompletableFuture<>();

  private final EmbeddedEdge edge;
  private final String space;
  private final ArrayDeque<Request> unsent = new ArrayDeque<>();
  private final Map<Long, Request> sent = new LinkedHashMap<>();

  /** Withdrawals whose requests have no answer yet, by id. */
  private final Map<Long, Request> withdrawals = new LinkedHashMap<>();

  private State state = State.APART;
  private long connection;
  private long client;
  private Bytes secret = Bytes.of(new byte[0]);
  private long received;
  private int missed;
  private long nextId = 1;
  private boolean passOnIsDue;
  private boolean leaving;
  private Clock.@Nullable Alarm heartbeat;

  EmbeddedPeer(EmbeddedEdge edge, String space) {
    this.edge = edge;
    this.space = space;
  }

  void open() {
    Failure stopped = edge.stopped;
    if (stopped != null) {
      end(stopped);
    } else {
      edge.peers.add(this);
      beat();
    }
  }

  private void beat() {
    if (!ended.isDone()) {
      add(new Request(PING, nextId++, null, 0));
      long next = Durations.after(edge.clock.now(), LEASE_MILLIS / HEARTBEATS_PER_LEASE);
      heartbeat = edge.clock.at(next, () -> edge.execute(this::beat));
    }
  }

  void submit(Call call) {
    if (ended.isDone() || leaving) {
      call.receive(ended.getNow(CLOSED));
    } else {
      call.handle = nextId;
      add(new Request(COMMAND, nextId++, call, edge.clock.now()));
    }
  }

  void withdraw(Call call) {
    if (call.reply() == null && call.handle instanceof Long id) {
      Request withdrawal = new Request(WITHDRAW, id, null, 0);
      withdrawals.put(id, withdrawal);
      add(withdrawal);
    }
  }

  void sayGoodbye() {
    leaving = true;
    add(new Request(GOODBYE, nextId++, null, 0));
  }

  private void add(Request request) {
    unsent.add(request);
    passOnSoon();
  }

  private void passOnSoon() {
    if (!passOnIsDue) {
      passOnIsDue = true;
      edge.resumeSoon(this);
    }
  }

  /** Hands the journal as much as it will take. */
  void passOn() {
    passOnIsDue = false;
    if (ended.isDone()) {
      return;
    }
    Sequencer sequencer = edge.sequencerOf(space);
    sequencer.begin();
    if (state == State.APART && sequencer.isLeading()) {
      state = State.GREETING;
      String name = "pid " + ProcessHandle.current().pid();
      connection =
          sequencer.greet(this, new Hello(space, name, LEASE_MILLIS, client, secret, received));
    }
    while (state == State.CONNECTED && !unsent.isEmpty() && !sequencer.isBackedUp()) {
      passOn(unsent.removeFirst(), sequencer);
    }
    if (state == State.APART || !unsent.isEmpty()) {
      edge.resumeLater(this);
    }
    sequencer.flush();
  }

  private void passOn(Request request, Sequencer sequencer) {
    Call call = request.call;
    Event.Ask ask = new Event.Ask(connection, request.kind, request.id, received, 0, null);
    if (call != null) {
      try {
        Command command = call.command.after(edge.clock.now() - request.madeAt);
        ask = edge.roundTrip.of(connection, request.id, received, call.transaction, command);
      } catch (IllegalArgumentException | LimitException refusal) {
        answer(request, Failure.of(refusal));
        return;
      }
    }
    if (request.kind != WITHDRAW) {
      sent.put(request.id, request);
    }
    sequencer.append(ask);
  }

  @Override
  public void welcome(Welcome welcome) {
    if (welcome.client() != client) {
      received = 0;
      giveUpSent("the process stood still until its lease ran out");
    }
    client = welcome.client();
    secret = welcome.secret();
    missed = welcome.missed();
    resumeIfCaughtUp();
    opened.complete(Reply.NONE);
  }

  @Override
  public void send(long requestId, Reply reply, boolean kept) {
    received += kept ? 1 : 0;
    Request request = sent.remove(requestId);
    if (request != null) {
      answer(request, reply);
    }
    if (state == State.GREETING) {
      missed--;
      resumeIfCaughtUp();
    }
  }

  private void resumeIfCaughtUp() {
    if (missed == 0) {
      state = State.CONNECTED;
      List.copyOf(sent.values()).reversed().forEach(unsent::addFirst);
      sent.clear();
      unsent.addAll(withdrawals.values());
      passOnSoon();
    }
  }

  private void answer(Request request, Reply reply) {
    withdrawals.remove(request.id);
    if (request.call != null) {
      request.call.receive(reply);
    } else if (request.kind == GOODBYE) {
      end(CLOSED);
    }
  }

  @Override
  public void close(@Nullable Failure reason) {
    state = State.APART;
    if (reason != null && reason.kind() != Failure.Kind.UNREACHABLE) {
      end(reason);
    } else {
      edge.resumeLater(this);
    }
  }

  /** Answers every call, now and from now on. */
  void end(Failure reason) {
    if (edge.peers.remove(this)) {
      giveUpSent(reason.message());
      List<Request> rest = new java.util.ArrayList<>(sent.values());
      rest.addAll(unsent);
      sent.clear();
      unsent.clear();
      rest.forEach(request -> answer(request, reason));
    }
    if (heartbeat != null) {
      heartbeat.cancel();
    }
    opened.complete(reason);
    ended.complete(reason);
  }

  /** Fails the calls that may have changed something. */
  private void giveUpSent(String cause) {
    Failure unknown =
        new Failure(Failure.Kind.OUTCOME_UNKNOWN, "the outcome of the call is unknown: " + cause);
    for (Request request : List.copyOf(sent.values())) {
      if (request.call != null && !request.call.command.onlyLooks()) {
        sent.remove(request.id);
        answer(request, unknown);
      }
    }
  }
}
