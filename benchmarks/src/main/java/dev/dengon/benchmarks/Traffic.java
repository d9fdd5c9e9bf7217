package dev.dengon.benchmarks;

import dev.dengon.benchmarks.channels.Channel;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Sample;
import dev.dengon.benchmarks.harness.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Ways to drive channels. Each checks that what was taken is what was put, and that none is left.
 */
final class Traffic {
  private static final long STOP = -1;

  /**
   * A task bag's producers and consumers settle up once in this many tasks, which costs nothing.
   */
  private static final int TASKS_PER_PERMIT = 1024;

  /** Bounds a task bag's backlog, or a side with quick producers would measure a growing heap. */
  private static final int PERMITS = 64;

  private Traffic() {}

  /** Each caller puts a message and takes one, not always its own. An operation is such a pair. */
  static Contender pairs(ThreadFactory threads, List<? extends Channel> callers) {
    return window -> {
      AtomicLong balance = new AtomicLong();
      List<Callable<Long>> loops = new ArrayList<>();
      for (Channel channel : callers) {
        long firstId = (long) loops.size() << 32;
        loops.add(() -> putAndTake(window, channel, firstId, balance));
      }
      return checked(window.time(threads, loops), balance, callers.getFirst());
    };
  }

  static Contender pairs(Channel caller) {
    return pairs(Thread.ofPlatform().factory(), List.of(caller));
  }

  /** Each caller puts a batch and takes one. An operation is one message put and taken. */
  static Contender batches(int size, ThreadFactory threads, List<Channel.Batching> callers) {
    return window -> {
      AtomicLong balance = new AtomicLong();
      List<Callable<Long>> loops = new ArrayList<>();
      for (Channel.Batching channel : callers) {
        loops.add(
            () -> {
              long id = 0;
              do {
                channel.putAll(id, size);
                balance.addAndGet(size * (2 * id + size - 1) / 2 - channel.takeAll(size));
                id += size;
              } while (window.isOpen());
              return id;
            });
      }
      return checked(window.time(threads, loops), balance, callers.getFirst());
    };
  }

  /** As many producers as consumers share a channel. An operation is one task put and taken. */
  static Contender taskBag(int producers, Channel bag) {
    return window -> {
      AtomicLong balance = new AtomicLong();
      Semaphore room = new Semaphore(PERMITS);
      AtomicInteger producing = new AtomicInteger(producers);
      List<Callable<Long>> loops = new ArrayList<>();
      for (int i = 0; i < producers; i++) {
        loops.add(() -> consume(bag, room, balance));
        loops.add(
            () -> {
              balance.addAndGet(produce(window, bag, room));
              if (producing.decrementAndGet() == 0) {
                for (int consumer = 0; consumer < producers; consumer++) {
                  bag.put(STOP);
                }
              }
              return 0L;
            });
      }
      return checked(window.time(Thread.ofPlatform().factory(), loops), balance, bag);
    };
  }

  /** One thread sends and waits; another sends the message back. An operation is a round trip. */
  static Contender pingPong(Channel ping, Channel pong) {
    return window -> {
      Callable<Long> asker =
          () -> {
            long id = 0;
            do {
              ping.put(id);
              Check.equal(id++, pong.take(), "id returned");
            } while (window.isOpen());
            ping.put(STOP);
            return id;
          };
      Callable<Long> echo =
          () -> {
            for (long id = ping.take(); id != STOP; id = ping.take()) {
              pong.put(id);
            }
            return 0L;
          };
      Sample sample = window.time(Thread.ofPlatform().factory(), List.of(asker, echo));
      ping.checkEmpty();
      pong.checkEmpty();
      return sample;
    };
  }

  private static long putAndTake(Window window, Channel channel, long firstId, AtomicLong balance)
      throws Exception {
    long id = firstId;
    long owed = 0;
    do {
      channel.put(++id);
      owed += id - channel.take();
    } while (window.isOpen());
    channel.finish();
    balance.addAndGet(owed);
    return id - firstId;
  }

  /** Returns the sum of the ids that it put. */
  private static long produce(Window window, Channel bag, Semaphore room) throws Exception {
    long id = 0;
    do {
      room.acquire();
      for (int i = 0; i < TASKS_PER_PERMIT; i++) {
        bag.put(++id);
      }
    } while (window.isOpen());
    return id * (id + 1) / 2;
  }

  private static long consume(Channel bag, Semaphore room, AtomicLong balance) throws Exception {
    long count = 0;
    long sum = 0;
    for (long id = bag.take(); id != STOP; id = bag.take()) {
      sum += id;
      if (++count % TASKS_PER_PERMIT == 0) {
        room.release();
      }
    }
    balance.addAndGet(-sum);
    return count;
  }

  private static Sample checked(Sample sample, AtomicLong balance, Channel channel)
      throws Exception {
    Check.equal(0, balance.get(), "sum of ids put, less those taken");
    channel.checkEmpty();
    return sample;
  }
}
