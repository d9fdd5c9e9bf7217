package dev.dengon.client;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Threads for what no caller is there to do. They are platform threads, because virtual ones wait
 * for as long as busy jobs hold every carrier, and leases would lapse meanwhile.
 */
final class Background {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("dengon-client-", 1).factory());

  private Background() {}

  static void run(Runnable task) {
    THREADS.execute(task);
  }
}
