package dev.dengon.raft;

import dev.dengon.journal.Journal;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Where a journal's work runs, and who hears its answers. */
record Edge(Executor executor, Journal.Listener listener) {
  /** Does nothing before the journal has started, which then catches up. */
  static void run(@Nullable Edge edge, Runnable task) {
    if (edge != null) {
      edge.executor.execute(task);
    }
  }
}
