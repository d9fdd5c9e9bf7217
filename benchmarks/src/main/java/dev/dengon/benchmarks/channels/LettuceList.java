package dev.dengon.benchmarks.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.benchmarks.harness.Check;
import io.lettuce.core.api.async.RedisAsyncCommands;

/** A Redis list through Lettuce. Waiting on its futures spares it the synchronous API's proxy. */
public final class LettuceList implements Channel.Batching {
  private final byte[] key = "lettuce-list".getBytes(UTF_8);
  private final RedisAsyncCommands<byte[], byte[]> redis;

  public LettuceList(RedisAsyncCommands<byte[], byte[]> redis) {
    this.redis = redis;
  }

  @Override
  public void put(long id) throws Exception {
    redis.rpush(key, Payload.encode(id)).get();
  }

  @Override
  public long take() throws Exception {
    return Payload.decode(redis.lpop(key).get());
  }

  @Override
  public void putAll(long firstId, int count) throws Exception {
    redis.rpush(key, Payload.encodeAll(firstId, count)).get();
  }

  @Override
  public long takeAll(int count) throws Exception {
    return Payload.sumOfIds(redis.lpop(key, count).get());
  }

  @Override
  public void checkEmpty() throws Exception {
    Check.equal(0, redis.llen(key).get(), "messages left");
  }
}
