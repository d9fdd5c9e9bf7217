package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import dev.dengon.Limits;
import dev.dengon.command.Reply;
import dev.dengon.journal.Journal;
import dev.dengon.journal.Sequencer;
import dev.dengon.journal.Storage;
import dev.dengon.spi.Clock;
import dev.dengon.wire.RoundTrip;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The one thread that feeds a storage with the calls of this process, as a server's would. */
final class EmbeddedEdge implements Executor {
  final Clock clock;
  final RoundTrip roundTrip;

  private final Storage storage;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("dengon-file").factory());

  // Only the thread touches these.
  final Set<EmbeddedPeer> peers = new LinkedHashSet<>();
  private final Set<EmbeddedPeer> waiting = new LinkedHashSet<>();
  private final Map<Journal, Sequencer> sequencers = new HashMap<>();

  /** The answer to every call, once the storage has stopped. */
  volatile Reply.@Nullable Failure stopped;

  EmbeddedEdge(Storage storage, Limits limits, Clock clock) {
    this.storage = storage;
    this.clock = clock;
    this.roundTrip = new RoundTrip(limits);
    execute(
        () -> {
          for (Journal journal : storage.journals()) {
            sequencers.put(
                journal, new Sequencer(journal, limits, clock, this, this::afterAnswers));
          }
          sequencers.values().forEach(Sequencer::start);
        });
    var _ =
        storage
            .failure()
            .exceptionally(
                failure -> {
                  execute(() -> fail(failure));
                  return null;
                });
  }

  @Override
  public void execute(Runnable task) {
    offer(task);
  }

  /** Returns false if the thread has ended, in which case {@link #stopped} is set. */
  boolean offer(Runnable task) {
    try {
      thread.execute(
          () -> {
            try {
              task.run();
            } catch (RuntimeException | Error e) {
              // A batch may be half made, so nothing more can be added to it.
              storage.failure().completeExceptionally(e);
            }
          });
      return true;
    } catch (RejectedExecutionException closed) {
      return false;
    }
  }

  Sequencer sequencerOf(String space) {
    return requireNonNull(sequencers.get(storage.journalOf(space)));
  }

  /** Has the peer pass on its calls after the tasks that are queued, which may bring more. */
  void resumeSoon(EmbeddedPeer peer) {
    execute(peer::passOn);
  }

  /** Has the peer try again when a journal has next answered. */
  void resumeLater(EmbeddedPeer peer) {
    waiting.add(peer);
  }

  private void afterAnswers() {
    waiting.forEach(this::resumeSoon);
    waiting.clear();
  }

  private void fail(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
    stop(
        new Reply.Failure(
            Reply.Failure.Kind.UNREACHABLE, "the space has stopped: " + cause.getMessage()));
  }

  private void stop(Reply.Failure reason) {
    if (stopped == null) {
      stopped = reason;
      List.copyOf(peers).forEach(peer -> peer.end(reason));
    }
  }

  void close() {
    java.util.concurrent.CompletableFuture.runAsync(() -> stop(EmbeddedPeer.CLOSED), thread).join();
    thread.close();
  }
}
