package dev.dengon.benchmarks.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XAddParams;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamEntryBinary;

/** A worker's loop through Jedis: one round trip acknowledges the last job and reads the next. */
public final class JedisWorker implements Channel {
  private final XAddParams newId = XAddParams.xAddParams();
  private final XReadGroupParams one = XReadGroupParams.xReadGroupParams().count(1);
  private final Jedis redis;
  private final RedisStream stream;
  private final byte[] consumer;
  private final Map<byte[], StreamEntryID> unread;
  private byte @Nullable [] held;

  public JedisWorker(Jedis redis, RedisStream stream) {
    this.redis = redis;
    this.stream = stream;
    this.consumer = stream.newConsumer();
    this.unread = Map.of(stream.key, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY);
  }

  @Override
  public void put(long id) {
    redis.xadd(stream.key, newId, Map.of(stream.field, Payload.encode(id)));
  }

  @Override
  public long take() {
    try (Pipeline pipeline = redis.pipelined()) {
      if (held != null) {
        pipeline.xack(stream.key, stream.group, held);
      }
      var reply = pipeline.xreadGroupBinary(stream.group, consumer, one, unread);
      pipeline.sync();
      StreamEntryBinary job = reply.get().getFirst().getValue().getFirst();
      held = job.getID().toString().getBytes(UTF_8);
      return Payload.decode(job.getFields().values().iterator().next());
    }
  }

  @Override
  public void finish() {
    if (held != null) {
      redis.xack(stream.key, stream.group, held);
      held = null;
    }
  }

  @Override
  public void checkEmpty() {
    stream.checkEmpty();
  }
}
