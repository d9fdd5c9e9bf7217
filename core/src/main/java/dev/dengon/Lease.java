package dev.dengon;

import java.time.Duration;

/** A handle on one written tuple. {@link Space#lease} gives it back from its id, in any client. */
public interface Lease {
  /** Returns the tuple's id, unique on its server. */
  long id();

  /** Makes the tuple expire {@code ttl} from now. Returns false if it is gone. */
  boolean renew(Duration ttl);

  /** Removes the tuple. Returns false if it is gone, or a transaction has taken or read it. */
  boolean cancel();

  /**
   * Makes the tuple available {@code delay} from now, and not before. Returns false if it is gone
   * or dead, or a transaction has taken or read it.
   */
  boolean reschedule(Duration delay);
}
