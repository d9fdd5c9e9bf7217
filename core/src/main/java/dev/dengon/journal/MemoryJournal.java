package dev.dengon.journal;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Event;
import dev.dengon.engine.Replica;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Applies each event at once, and keeps nothing. */
public final class MemoryJournal implements Journal {
  private @Nullable Listener listener;
  private @Nullable Replica replica;

  @Override
  public void start(Executor edge, Listener listener) {
    this.listener = listener;
    this.replica = new Replica(listener);
    listener.leading(0);
  }

  @Override
  public void append(Event event) {
    requireNonNull(replica).apply(event);
  }

  @Override
  public void flush() {
    Replica state = requireNonNull(replica);
    requireNonNull(listener).applied(state.nextDeadline(), state.hasClients());
  }

  public long storedBytes() {
    return replica == null ? 0 : replica.storedBytes();
  }

  @Override
  public boolean isBackedUp() {
    return false;
  }
}
