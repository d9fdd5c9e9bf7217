package dev.dengon.benchmarks.channels;

import io.lettuce.core.Consumer;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A worker's loop through Lettuce: it reads the next job without waiting for the acknowledgement.
 */
public final class LettuceWorker implements Channel {
  private final XReadArgs one = XReadArgs.Builder.count(1);
  private final RedisAsyncCommands<byte[], byte[]> redis;
  private final RedisStream stream;
  private final Consumer<byte[]> consumer;
  private final StreamOffset<byte[]> unread;
  private @Nullable String held;

  public LettuceWorker(RedisAsyncCommands<byte[], byte[]> redis, RedisStream stream) {
    this.redis = redis;
    this.stream = stream;
    this.consumer = Consumer.from(stream.group, stream.newConsumer());
    this.unread = StreamOffset.lastConsumed(stream.key);
  }

  @Override
  public void put(long id) throws Exception {
    redis.xadd(stream.key, Map.of(stream.field, Payload.encode(id))).get();
  }

  @Override
  @SuppressWarnings("unchecked") // Lettuce takes the offsets as generic varargs.
  public long take() throws Exception {
    if (held != null) {
      var _ = redis.xack(stream.key, stream.group, held);
    }
    StreamMessage<byte[], byte[]> job = redis.xreadgroup(consumer, one, unread).get().getFirst();
    held = job.getId();
    return Payload.decode(job.getBody().values().iterator().next());
  }

  @Override
  public void finish() throws Exception {
    if (held != null) {
      redis.xack(stream.key, stream.group, held).get();
      held = null;
    }
  }

  @Override
  public void checkEmpty() {
    stream.checkEmpty();
  }
}
