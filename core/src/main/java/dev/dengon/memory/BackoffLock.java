package dev.dengon.memory;

import java.util.concurrent.locks.ReentrantLock;

/** The lock around an engine. */
final class BackoffLock {
  private final ReentrantLock lock = new ReentrantLock();

  void lock() {
    lock.lock();
  }

  void unlock() {
    lock.unlock();
  }
}
