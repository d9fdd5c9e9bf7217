package dev.dengon.client;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Reply;
import dev.dengon.spi.Backend;
import dev.dengon.spi.BackoffLock;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client of a server: one connection at a time, shared by all callers, and made again when it
 * breaks. {@code RemoteClient} in the engine explains why sending again is safe.
 */
final class RemoteBackend implements Backend {
  private static final int HEARTBEATS_PER_LEASE = 4;

  /** How often a platform thread gives way to the reader before it parks, which costs far more. */
  private static final int YIELDS = 8;

  final BackoffLock lock = new BackoffLock();
  final Ledger ledger = new Ledger();

  private final Settings settings;
  private final Clock clock;

  /** Used by one thread at a time: the opener, and then whoever reconnects. */
  private final Reconnector reconnector;

  // Guarded by the lock.
  private @Nullable Pump pump;
  private boolean closed;

  private volatile Clock.@Nullable Alarm heartbeat;

  private RemoteBackend(Reconnector reconnector, Clock clock) {
    this.settings = reconnector.settings;
    this.clock = clock;
    this.reconnector = reconnector;
  }

  /** Takes over the reconnector and its first connection. */
  static RemoteBackend over(Reconnector reconnector, Reconnector.Resumption first, Clock clock) {
    RemoteBackend backend = new RemoteBackend(reconnector, clock);
    backend.adopt(first);
    backend.scheduleHeartbeat();
    return backend;
  }

  @Override
  public void submit(Call call) {
    Pump current = enqueue(new Request(Request.Kind.COMMAND, call));
    if (current != null) {
      current.startAndUnlock();
    }
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck")
  public boolean submitAndWait(Call call) {
    Request request = new Request(Request.Kind.COMMAND, call);
    Pump current = enqueue(request);
    if (current != null) {
      current.sendAndUnlock(request);
    }
    for (int yields = request.byPlatformThread ? YIELDS : 0;
        yields > 0 && call.reply() == null;
        yields--) {
      Thread.yield();
    }
    return call.reply() != null || call.park();
  }

  /** Returns the pump with the lock held, or null with it released if there is no connection. */
  private @Nullable Pump enqueue(Request request) {
    Call call = request.call;
    call.handle = request;
    long timeout = call.command.timeout();
    request.madeAt = timeout == 0 || timeout == Durations.FOREVER ? 0 : clock.now();
    lock.lock();
    if (closed) {
      request.answered = true;
      lock.unlock();
      call.receive(new Reply.Failure(Reply.Failure.Kind.CLOSED, "the space is closed"));
      return null;
    }
    ledger.add(request);
    if (pump == null) {
      request.madeAt = clock.now();
      lock.unlock();
      return null;
    }
    return pump;
  }

  @Override
  public void withdraw(Call call) {
    update(
        answered -> ledger.withdraw((Request) requireNonNull(call.handle), pump != null, answered));
  }

  /** Changes the ledger under the lock, then sends what that queued and wakes whom it answered. */
  void update(Consumer<List<Request>> change) {
    List<Request> answered = new ArrayList<>();
    lock.lock();
    try {
      change.accept(answered);
    } finally {
      if (pump != null) {
        pump.startAndUnlock();
      } else {
        lock.unlock();
      }
    }
    Ledger.wake(answered);
  }

  @Override
  public boolean needsRenewals() {
    return true;
  }

  @Override
  public Clock clock() {
    return clock;
  }

  /** Heartbeats are answered, so a server that says nothing for a whole lease is gone. */
  int silenceMillis() {
    return (int) settings.leaseMillis();
  }

  void ping() {
    update(
        _ -> {
          if (pump != null && !closed) {
            ledger.add(Request.signal(Request.Kind.PING));
          }
        });
  }

  private void scheduleHeartbeat() {
    heartbeat =
        clock.at(
            Durations.after(clock.now(), settings.leaseMillis() / HEARTBEATS_PER_LEASE),
            () -> {
              if (!isClosed()) {
                ping();
                scheduleHeartbeat();
              }
            });
  }

  private boolean isClosed() {
    lock.lock();
    boolean result = closed;
    lock.unlock();
    return result;
  }

  /** Retires a pump whose link has failed, and starts looking for the server. */
  void broke(Pump broken, IOException cause) {
    update(
        answered -> {
          if (!broken.equals(pump)) {
            return;
          }
          broken.stop();
          pump = null;
          ledger.disconnected(answered);
          if (!closed) {
            long since = clock.now();
            Background.run(() -> reconnect(since, cause));
          }
        });
  }

  private void reconnect(long since, IOException firstFailure) {
    Exception failure = firstFailure;
    reconnector.lost(firstFailure);
    while (!isClosed()) {
      try {
        adopt(reconnector.connect(ledger.received));
        return;
      } catch (IOException | IllegalArgumentException e) {
        failure = e;
      }
      long now = clock.now();
      if (now >= Durations.after(since, settings.reconnectMillis())) {
        Reply.Failure reply =
            new Reply.Failure(Reply.Failure.Kind.UNREACHABLE, reconnector.unreachable(failure));
        update(
            answered ->
                ledger.giveUp(now - settings.reconnectMillis() * 1_000_000, reply, answered));
      }
      reconnector.pause();
    }
  }

  private void adopt(Reconnector.Resumption resumption) {
    update(
        answered -> {
          if (closed) {
            resumption.link().close();
            return;
          }
          resumption
              .missed()
              .forEach(answer -> ledger.answer(answer.id(), answer.reply(), answered));
          ledger.received =
              resumption.leaseKept() ? ledger.received + resumption.missed().size() : 0;
          ledger.reconnected(resumption.leaseKept(), answered);
          pump = new Pump(this, resumption.link());
        });
  }

  /** Waits for the server to answer everything sent so far, unless it is or falls silent. */
  @Override
  public void close() {
    Request goodbye = Request.signal(Request.Kind.GOODBYE);
    update(
        _ -> {
          if (!closed && pump != null) {
            ledger.add(goodbye);
          }
          closed = true;
        });
    boolean interrupted = false;
    while (goodbye.id != 0 && !goodbye.call.park()) {
      interrupted = true;
    }
    update(
        answered -> {
          if (pump != null && goodbye.id == 0) {
            // Another thread is closing, and finishes the job.
            return;
          } else if (pump != null) {
            pump.stop();
            pump = null;
          }
          ledger.giveUp(
              Long.MAX_VALUE,
              new Reply.Failure(
                  Reply.Failure.Kind.CLOSED, "the space was closed while the server was away"),
              answered);
        });
    Clock.Alarm alarm = heartbeat;
    if (alarm != null) {
      alarm.cancel();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
