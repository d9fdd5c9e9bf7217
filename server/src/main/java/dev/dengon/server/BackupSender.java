package dev.dengon.server;

import dev.dengon.Tuple;
import dev.dengon.command.Reply;
import dev.dengon.journal.Storage;
import dev.dengon.wire.FrameOutput;
import dev.dengon.wire.Protocol;
import dev.dengon.wire.ReplyWriter;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Sends a backup in pieces, from a thread of its own and only as fast as the client reads. */
final class BackupSender extends OutputStream {
  private static final int PIECE_BYTES = 64 << 10;

  /** A client that stops reading must not keep an old snapshot on the disk for good. */
  private static final long PATIENCE_SECONDS = 60;

  private final Channel channel;
  private final FrameOutput output = new FrameOutput();
  private final ReplyWriter replies = new ReplyWriter(output);

  private BackupSender(Channel channel) {
    this.channel = channel;
  }

  static CompletableFuture<Void> start(Storage storage, Channel channel) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    Runnable work =
        () -> {
          try {
            BackupSender sender = new BackupSender(channel);
            storage.backUp(new BufferedOutputStream(sender, PIECE_BYTES));
            sender.send(Reply.NONE);
            sent.complete(null);
          } catch (IOException | RuntimeException e) {
            sent.completeExceptionally(e);
          }
        };
    Thread.ofVirtual().name("dengon-backup").start(work);
    return sent;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    send(new Reply.Tuples(List.of(Tuple.of(Arrays.copyOfRange(bytes, offset, offset + length)))));
  }

  private void send(Reply reply) throws IOException {
    replies.part(Protocol.BACKUP, reply, false, 0);
    ChannelFuture written =
        channel.writeAndFlush(Unpooled.copiedBuffer(output.array(), 0, output.size()));
    output.clear();
    if (!written.awaitUninterruptibly(PATIENCE_SECONDS, TimeUnit.SECONDS) || !written.isSuccess()) {
      throw new IOException("the client stopped reading the backup");
    }
  }
}
