package dev.dengon.benchmarks.channels;

/**
 * One caller's way to pass numbered messages, each with the {@link Payload}. The channel builds the
 * message anew for each call, and checks the payload of each one that it takes.
 */
public interface Channel {
  void put(long id) throws Exception;

  /**
   * Returns the id of the oldest message. A caller only asks for one that is there or will come.
   */
  long take() throws Exception;

  /** Completes what the last {@link #take} left open. */
  default void finish() throws Exception {}

  /** Throws unless every message is gone for good. It is called between windows, off the clock. */
  void checkEmpty() throws Exception;

  /** A channel that also moves many messages in one call. */
  interface Batching extends Channel {
    /** Puts {@code count} messages with ids from {@code firstId} up. */
    void putAll(long firstId, int count) throws Exception;

    /** Takes up to {@code count} messages, and returns the sum of their ids. */
    long takeAll(int count) throws Exception;
  }
}
