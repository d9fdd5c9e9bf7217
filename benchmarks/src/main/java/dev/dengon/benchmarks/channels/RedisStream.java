package dev.dengon.benchmarks.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.benchmarks.harness.Check;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/**
 * A Redis stream with one consumer group, which the workers of every client library use in turn.
 */
public final class RedisStream {
  private static final String NAME = "jobs";

  final byte[] key = NAME.getBytes(UTF_8);
  final byte[] group = key;
  final byte[] field = "job".getBytes(UTF_8);
  private final Jedis admin;
  private int consumers;

  public RedisStream(Jedis admin) {
    this.admin = admin;
    admin.xgroupCreate(NAME, NAME, new StreamEntryID(), true);
  }

  byte[] newConsumer() {
    return ("worker-" + consumers++).getBytes(UTF_8);
  }

  /** Also trims the stream, since an acknowledged entry stays. Redis is not charged for that. */
  void checkEmpty() {
    var readers = admin.xinfoGroups(NAME).getFirst();
    Check.equal(0, readers.getPending(), "jobs not acknowledged");
    Check.that(
        readers.getLastDeliveredId().equals(admin.xinfoStream(NAME).getLastGeneratedId()),
        "jobs were left unread");
    admin.xtrim(NAME, 0, false);
  }
}
