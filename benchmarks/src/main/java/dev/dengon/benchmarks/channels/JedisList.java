package dev.dengon.benchmarks.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.benchmarks.harness.Check;
import redis.clients.jedis.Jedis;

/** A Redis list through Jedis. */
public final class JedisList implements Channel.Batching {
  private final byte[] key = "jedis-list".getBytes(UTF_8);
  private final Jedis redis;

  public JedisList(Jedis redis) {
    this.redis = redis;
  }

  @Override
  public void put(long id) {
    redis.rpush(key, Payload.encode(id));
  }

  @Override
  public long take() {
    return Payload.decode(redis.lpop(key));
  }

  @Override
  public void putAll(long firstId, int count) {
    redis.rpush(key, Payload.encodeAll(firstId, count));
  }

  @Override
  public long takeAll(int count) {
    return Payload.sumOfIds(redis.lpop(key, count));
  }

  @Override
  public void checkEmpty() {
    Check.equal(0, redis.llen(key), "messages left");
  }
}
