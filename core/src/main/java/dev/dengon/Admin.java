package dev.dengon;

import java.util.List;

/** Looks into a space and the server that keeps it. */
public interface Admin {
  /** Reports what the space holds, who waits and why, and who holds what. */
  Status status();

  /**
   * Returns a consistent copy in write order, with what remains of each time to live and delay.
   * Held and delayed tuples are in it; uncommitted writes and dead letters are not.
   */
  List<Write> dump();

  /** Returns the dead letters that match, in order. */
  List<DeadLetter> deadLetters(Template template);

  /** Puts the matching dead letters back with no attempts against them, and counts them. */
  long retryDeadLetters(Template template);

  /** Removes the matching dead letters, and counts them. */
  long purgeDeadLetters(Template template);

  /** Lists the spaces that are kept together with this one, by name. */
  List<Status.Summary> spaces();

  /**
   * Removes a space with all it holds. Its blocked calls fail and its transactions are lost.
   * Returns false if there is no such space.
   */
  boolean drop(String space);
}
