package dev.dengon.client;

import dev.dengon.LimitException;
import dev.dengon.command.Reply;
import dev.dengon.spi.BackoffLock;
import dev.dengon.spi.Polling;
import dev.dengon.value.Durations;
import dev.dengon.wire.Protocol;
import dev.dengon.wire.ReplyReader;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves requests and replies over one link, for as long as it lasts.
 *
 * <p>There are two roles, writer and reader, each held by at most one thread. A lone caller takes
 * both and does its own I/O, since each hand-off would cost it a wake-up. Once callers overlap,
 * background threads take the roles, and what queues up during one write goes out in the next.
 */
final class Pump {
  private static final int MAX_BATCH = 1024;
  private static final int FLUSH_BYTES = 256 << 10;

  /** What fits in a socket's buffer, so that writing it cannot block. */
  private static final int OWN_WRITE_BYTES = 32 << 10;

  /** A blocked read ignores interrupts, so a caller hands its wait over after this long. */
  private static final int OWN_READ_MILLIS = 10;

  /** The server keeps replies until it hears of them, so a client that only reads must speak up. */
  private static final int ACKNOWLEDGE_BYTES = 256 << 10;

  private final RemoteBackend backend;
  private final BackoffLock lock;
  private final Ledger ledger;
  private final Link link;

  // Guarded by the lock.
  private boolean writing;
  private boolean reading;
  private boolean stopped;
  private boolean watchScheduled;
  private boolean readSinceWatch;

  /** Above zero while replies have lately come several at a time. */
  private int crowding;

  // Owned by whoever has the role.
  private final Polling polling = new Polling();
  private final List<Request> batch = new ArrayList<>();
  private final List<ReplyReader.Answer> answers = new ArrayList<>();
  private final List<Request> answered = new ArrayList<>();

  Pump(RemoteBackend backend, Link link) {
    this.backend = backend;
    this.lock = backend.lock;
    this.ledger = backend.ledger;
    this.link = link;
  }

  /** Ends the pump's dealings with the ledger. Called under the lock. */
  void stop() {
    stopped = true;
    link.close();
  }

  /** Has background threads take whichever roles are free and needed. Releases the lock. */
  void startAndUnlock() {
    boolean write = !writing && ledger.hasUnsent();
    boolean read = !reading;
    writing |= write;
    reading = true;
    lock.unlock();
    if (write) {
      Background.run(this::writeAll);
    }
    if (read) {
      Background.run(this::readAll);
    }
  }

  /** Sees a caller's request on its way, and perhaps its answer back. Releases the lock. */
  void sendAndUnlock(Request request) {
    if (writing || crowding > 0) {
      startAndUnlock();
      return;
    }
    writing = true;
    // A virtual thread's interrupt would close the socket under a read.
    boolean reads = !reading && request.byPlatformThread && ledger.size() == 1;
    boolean startsReader = !reading && !reads;
    reading = true;
    takeBatchAndUnlock();
    boolean encoded = encodeBatch();
    // A long write can block, and a caller that is stuck in one would notice neither an interrupt
    // nor a silent server.
    boolean handsOver = link.output.size() > OWN_WRITE_BYTES;
    if (startsReader || (reads && handsOver)) {
      Background.run(this::readAll);
    }
    if (encoded && (handsOver || flushBatch())) {
      Background.run(this::writeAll);
    }
    if (reads && !handsOver) {
      readOwn(request);
    }
  }

  private void takeBatchAndUnlock() {
    if (!stopped) {
      ledger.takeUnsent(batch, MAX_BATCH);
      link.requests.acknowledge(ledger.received);
    }
    lock.unlock();
  }

  private void writeAll() {
    do {
      lock.lock();
      takeBatchAndUnlock();
    } while (encodeBatch() && flushBatch());
  }

  /** Returns false if the link has failed. A lone request is never sent from here. */
  private boolean encodeBatch() {
    try {
      for (int i = 0; i < batch.size(); i++) {
        if (link.output.size() >= FLUSH_BYTES && !link.tryFlush()) {
          return false;
        }
        encode(batch.get(i));
      }
      return true;
    } catch (RuntimeException | Error e) {
      backend.broke(this, new IOException(e.toString(), e));
      throw e;
    } finally {
      batch.clear();
    }
  }

  /** Returns true if more is waiting, and otherwise gives up the role. */
  private boolean flushBatch() {
    if (!link.tryFlush()) {
      return false;
    }
    lock.lock();
    writing = !stopped && ledger.hasUnsent();
    boolean more = writing;
    lock.unlock();
    return more;
  }

  private void encode(Request request) {
    try {
      switch (request.kind) {
        case COMMAND ->
            link.requests.command(
                request.id, request.call.transaction, request.command(backend.clock()));
        case PING -> link.requests.ping(request.id);
        case WITHDRAW -> link.requests.withdraw(request.id);
        case GOODBYE -> link.requests.goodbye(request.id);
      }
    } catch (LimitException tooLong) {
      backend.update(refused -> ledger.answer(request.id, Reply.Failure.of(tooLong), refused));
    }
  }

  private void readOwn(Request request) {
    try {
      poll();
      while (request.call.reply() == null && link.fill(OWN_READ_MILLIS)) {
        deliver();
      }
    } catch (IOException e) {
      backend.broke(this, e);
      return;
    }
    if (!leaveReading()) {
      Background.run(this::readAll);
    }
  }

  private void poll() throws IOException {
    if (polling.start()) {
      while (!link.hasBytes()) {
        if (!polling.again()) {
          return;
        }
      }
      polling.succeeded();
    }
  }

  private void readAll() {
    try {
      while (true) {
        int silenceMillis = link.silenceMillis(backend.silenceMillis());
        if (!link.fill(silenceMillis)) {
          if (!link.uploadedLately()) {
            throw new SocketTimeoutException(
                "the server has been silent for " + silenceMillis + " ms");
          }
        } else if (deliver() && leaveReading()) {
          return;
        }
      }
    } catch (IOException e) {
      backend.broke(this, e);
    }
  }

  /** Hands out the replies that have arrived. Returns whether they look like a lone caller's. */
  private boolean deliver() throws IOException {
    Reply.Failure refusal = null;
    for (var answer = link.nextAnswer();
        answer != null && refusal == null;
        answer = link.nextAnswer()) {
      answers.add(answer);
      refusal =
          answer.id() == Protocol.CONNECTION && answer.reply() instanceof Reply.Failure failure
              ? failure
              : null;
    }
    lock.lock();
    for (int i = 0; i < answers.size() && !stopped; i++) {
      ReplyReader.Answer answer = answers.get(i);
      ledger.received += answer.kept() ? 1 : 0;
      ledger.answer(answer.id(), answer.reply(), answered);
    }
    crowding = answered.size() > 2 ? 4 : Math.max(0, crowding - 1);
    boolean lone =
        crowding == 0
            && answered.size() == 1
            && answered.getFirst().byPlatformThread
            && answered.getFirst().kind == Request.Kind.COMMAND;
    boolean idle = ledger.size() == 0;
    boolean acknowledges = link.hasRead(ACKNOWLEDGE_BYTES) && (!lone || !idle);
    lock.unlock();
    answers.clear();
    Ledger.wake(answered);
    if (refusal != null) {
      throw new IOException(refusal.message());
    } else if (acknowledges) {
      backend.ping();
    }
    return lone && idle;
  }

  /** Gives up the reader's role, unless somebody waits for an answer. */
  private boolean leaveReading() {
    lock.lock();
    boolean leaves = stopped || ledger.size() == 0;
    boolean watches = leaves && !stopped && !watchScheduled;
    reading = !leaves;
    readSinceWatch = true;
    watchScheduled |= watches;
    lock.unlock();
    if (watches) {
      scheduleWatch();
    }
    return leaves;
  }

  private void scheduleWatch() {
    backend.clock().at(Durations.after(backend.clock().now(), OWN_READ_MILLIS), this::watch);
  }

  /**
   * Once the lone caller pauses, puts a reader back, so that a server's hang-up is seen at once.
   */
  private void watch() {
    lock.lock();
    watchScheduled = readSinceWatch && !stopped;
    readSinceWatch = false;
    if (watchScheduled) {
      lock.unlock();
      scheduleWatch();
    } else if (stopped) {
      lock.unlock();
    } else {
      startAndUnlock();
    }
  }
}
