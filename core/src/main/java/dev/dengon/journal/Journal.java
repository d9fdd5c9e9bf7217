package dev.dengon.journal;

import dev.dengon.command.Event;
import dev.dengon.engine.Outlet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Puts events in order, keeps them as well as it promises to, and applies them to a replica.
 *
 * <p>Its methods, and its listener's, run on the edge: an executor that runs one task at a time.
 */
public interface Journal {
  /** Hears the replica's answers to this journal's own events, once those are safe. */
  interface Listener extends Outlet {
    /** Events may be appended from now on. The replica has reached {@code time}. */
    void leading(long time);

    /** Events that have not been answered may or may not take effect, and no more can be added. */
    void deposed(String reason);

    /** Follows the answers to a batch, with what the replica then says of itself. */
    void applied(long nextDeadline, boolean hasClients);
  }

  void start(Executor edge, Listener listener);

  /** Adds an event, which may wait for {@link #flush}. */
  void append(Event event);

  void flush();

  /** Returns whether so much awaits an answer that no more requests should be read. */
  boolean isBackedUp();

  /** Returns whether answers are so late that clients cannot be expected to renew their leases. */
  default boolean isStalled() {
    return false;
  }

  /** Returns how much the replica may store now, or null if only the memory limit bounds it. */
  default Event.@Nullable Room room(long memoryLimit) {
    return null;
  }
}
