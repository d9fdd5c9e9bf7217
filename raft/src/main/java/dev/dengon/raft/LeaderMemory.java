package dev.dengon.raft;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Event;
import dev.dengon.journal.Journal;
import dev.dengon.journal.MemoryJournal;
import java.util.concurrent.Executor;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A group's memory-only spaces. They live on its leader, and are emptied when that changes. */
final class LeaderMemory implements Journal {
  private final LongFunction<Event.@Nullable Room> room;
  private volatile @Nullable Edge edge;
  private volatile boolean leads;
  private volatile long storedBytes;

  /** Only the edge touches it. Null while another node leads. */
  private @Nullable MemoryJournal memory;

  LeaderMemory(LongFunction<Event.@Nullable Room> room) {
    this.room = room;
  }

  @Override
  public void start(Executor executor, Listener listener) {
    edge = new Edge(executor, listener);
    restart();
  }

  /** Any thread may call this. */
  void follow(boolean leads) {
    this.leads = leads;
    Edge.run(edge, this::restart);
  }

  private void restart() {
    Edge started = requireNonNull(edge);
    started.listener().deposed(RaftJournal.NOT_LEADER);
    storedBytes = 0;
    memory = leads ? new MemoryJournal() : null;
    if (memory != null) {
      memory.start(started.executor(), started.listener());
    }
  }

  /** Any thread may call this. */
  long storedBytes() {
    return storedBytes;
  }

  @Override
  public void append(Event event) {
    requireNonNull(memory).append(event);
  }

  @Override
  public void flush() {
    storedBytes = requireNonNull(memory).storedBytes();
    memory.flush();
  }

  @Override
  public boolean isBackedUp() {
    return false;
  }

  @Override
  public Event.@Nullable Room room(long memoryLimit) {
    return room.apply(memoryLimit);
  }
}
