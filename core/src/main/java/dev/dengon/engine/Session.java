package dev.dengon.engine;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One client of one space, and what goes when it does. */
public final class Session {
  final String name;
  final String spaceName;

  /** A client in the engine's own process cannot die apart from it, so needs no renewals. */
  final boolean local;

  final Set<Entry> ephemerals = new LinkedHashSet<>();
  int openTransactions;
  boolean closed;

  /** The newest of its blocked calls, which are linked through {@link Waiter#olderInSession}. */
  @Nullable Waiter newestWaiter;

  /** Null until first use, and again once the space is dropped. */
  @Nullable SpaceState space;

  Session(String name, String spaceName, boolean local) {
    this.name = name;
    this.spaceName = spaceName;
    this.local = local;
  }

  /** Ends its blocked calls without a word. The space has yet to settle. */
  void forgetWaiters() {
    while (newestWaiter != null) {
      newestWaiter.leave();
    }
  }
}
