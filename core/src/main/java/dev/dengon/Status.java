package dev.dengon;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A space at one moment, for finding out why a program is stuck. Tuples and templates appear in the
 * short form of their {@code toString}. Each list holds at most {@value #MAX_ROWS} rows.
 *
 * @param memoryUsed bytes of the memory budget in use, by all spaces that share it
 * @param shapes the available tuples by shape, commonest first
 * @param shapesEstimated whether the space is so large that shapes were counted in a sample
 * @param waiting blocked calls, longest-waiting first, with equal ones in one row
 * @param holders open claims and transactions, oldest first
 */
public record Status(
    Summary summary,
    long memoryUsed,
    long memoryLimit,
    List<Shape> shapes,
    boolean shapesEstimated,
    List<Waiting> waiting,
    List<Holder> holders) {
  public static final int MAX_ROWS = 100;

  /**
   * How much a space holds.
   *
   * @param held tuples taken or written by open transactions
   * @param bytes the space's share of the memory budget
   */
  public record Summary(
      String name,
      long available,
      long held,
      long delayed,
      long dead,
      long waiters,
      long transactions,
      long bytes) {}

  /**
   * Tuples with the same leading string and field types.
   *
   * @param shape such as {@code ("job", int, string)}
   */
  public record Shape(String shape, long count) {}

  /**
   * Calls that wait for the same thing.
   *
   * @param verb {@code read}, {@code take}, {@code replace}, {@code claim}, {@code exchange} or,
   *     when waiting for room, {@code write}
   * @param client who has waited longest
   * @param reason why the call cannot go on
   */
  public record Waiting(
      String verb, String client, long count, Instant since, String reason, List<Need> inputs) {}

  /**
   * One input of a blocked call.
   *
   * @param lacking whether too few tuples are available for it, whatever the other inputs get
   * @param nearMisses tuples that almost match, or match but are locked, delayed or dead
   */
  public record Need(String template, boolean takes, boolean lacking, List<NearMiss> nearMisses) {}

  /** A tuple that a blocked call may have meant, and why it does not get it. */
  public record NearMiss(String tuple, String reason) {}

  /**
   * An open claim or transaction.
   *
   * @param attempt which attempt a claim is; 0 for a plain transaction
   * @param expires when its lease ends unless renewed; null if it lasts as long as its process
   */
  public record Holder(
      long fence,
      String client,
      Instant since,
      @Nullable Instant expires,
      int attempt,
      List<String> taken,
      List<String> read,
      int written) {}
}
