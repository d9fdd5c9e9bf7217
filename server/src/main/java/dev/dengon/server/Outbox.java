package dev.dengon.server;

import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.wire.Envelope;
import dev.dengon.wire.FrameOutput;
import dev.dengon.wire.ReplyWriter;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One connection's replies. They are encoded only as fast as the client reads them. */
final class Outbox {
  /** About how much is handed to the socket at a time. */
  private static final int WRITE_BYTES = 128 << 10;

  /** Replies that hold this many items are sent before more requests are read. */
  private static final int MAX_ITEMS = 4096;

  private record Outgoing(long id, Reply reply, boolean kept) {}

  private final ArrayDeque<Outgoing> queue = new ArrayDeque<>(2);
  private final Channel channel;
  private final Hub hub;
  private @Nullable Welcome welcome;
  private @Nullable Record farewell;

  private long items;
  private int nextItem;

  Outbox(Hub hub, Channel channel) {
    this.hub = hub;
    this.channel = channel;
  }

  boolean isEmpty() {
    return queue.isEmpty() && farewell == null;
  }

  boolean isFull() {
    return items >= MAX_ITEMS;
  }

  void add(Welcome welcome) {
    this.welcome = welcome;
  }

  /** Sets the {@link Envelope} that follows the replies. */
  void endWith(Record farewell) {
    this.farewell = farewell;
  }

  void add(long id, Reply reply, boolean kept) {
    queue.add(new Outgoing(id, reply, kept));
    items += 1 + ReplyWriter.itemCount(reply);
  }

  /** Sends until nothing is left or the socket is full. */
  void flush() {
    FrameOutput output = hub.output;
    if (welcome != null) {
      hub.replies.welcome(welcome);
      welcome = null;
    }
    while (output.size() > 0 || (!isEmpty() && channel.isWritable())) {
      while (!queue.isEmpty() && output.size() < WRITE_BYTES) {
        encodeNextPart();
      }
      if (queue.isEmpty() && farewell != null) {
        Envelope.write(output, farewell);
        farewell = null;
      }
      var buffer =
          channel.alloc().ioBuffer(output.size()).writeBytes(output.array(), 0, output.size());
      output.clear();
      var _ = channel.writeAndFlush(buffer, channel.voidPromise());
    }
  }

  private void encodeNextPart() {
    Outgoing first = queue.getFirst();
    nextItem = hub.replies.part(first.id, first.reply, first.kept, nextItem);
    if (nextItem == ReplyWriter.DONE) {
      nextItem = 0;
      queue.removeFirst();
      items -= 1 + ReplyWriter.itemCount(first.reply);
    }
  }
}
