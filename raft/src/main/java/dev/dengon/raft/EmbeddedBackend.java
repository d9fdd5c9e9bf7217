package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Reply;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Call;
import dev.dengon.spi.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** One client of a {@link FileSpaces}, as its callers' threads see it. */
final class EmbeddedBackend implements Backend {
  private final EmbeddedEdge edge;
  private final EmbeddedPeer peer;
  private final Runnable afterClose;
  private final AtomicBoolean closed = new AtomicBoolean();

  private EmbeddedBackend(EmbeddedEdge edge, String space, Runnable afterClose) {
    this.edge = edge;
    this.peer = new EmbeddedPeer(edge, space);
    this.afterClose = afterClose;
  }

  /** Runs {@code afterClose} also if the client is refused. */
  static EmbeddedBackend connect(EmbeddedEdge edge, String space, Runnable afterClose) {
    EmbeddedBackend backend = new EmbeddedBackend(edge, space, afterClose);
    if (backend.await(backend.peer::open, backend.peer.opened) instanceof Reply.Failure refusal) {
      backend.close();
      throw refusal.toException();
    }
    return backend;
  }

  private Reply await(Runnable step, CompletableFuture<Reply> outcome) {
    return edge.offer(step) ? outcome.join() : requireNonNull(edge.stopped);
  }

  @Override
  public void submit(Call call) {
    if (closed.get() || !edge.offer(() -> peer.submit(call))) {
      call.receive(closed.get() ? EmbeddedPeer.CLOSED : requireNonNull(edge.stopped));
    }
  }

  @Override
  public boolean submitAndWait(Call call) {
    submit(call);
    return call.park();
  }

  @Override
  public void withdraw(Call call) {
    edge.execute(() -> peer.withdraw(call));
  }

  /** The log outlives the process, so a claim must lapse if nobody is left to renew it. */
  @Override
  public boolean needsRenewals() {
    return true;
  }

  @Override
  public Clock clock() {
    return edge.clock;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      var _ = await(peer::sayGoodbye, peer.ended);
      afterClose.run();
    }
  }
}
