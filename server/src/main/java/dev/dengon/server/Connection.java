package dev.dengon.server;

import static java.util.Objects.requireNonNull;

import dev.dengon.LimitException;
import dev.dengon.command.Reply;
import dev.dengon.engine.RemoteClient;
import dev.dengon.wire.Protocol;
import dev.dengon.wire.RequestReader;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One socket: turns its frames into calls on a client, and that client's replies into frames. While
 * the peer does not read its replies, its requests are not read either.
 */
final class Connection extends ChannelInboundHandlerAdapter implements RemoteClient.Link {
  private static final System.Logger LOG = System.getLogger(Connection.class.getName());

  /** How long the last replies get to reach a peer that is being sent away. */
  private static final long LINGER_SECONDS = 10;

  private final Hub hub;
  private final Channel channel;
  private final Inbox inbox;
  private final Outbox outbox;
  private @Nullable RemoteClient client;
  private boolean flushScheduled;
  private boolean closing;

  Connection(Hub hub, Channel channel) {
    this.hub = hub;
    this.channel = channel;
    this.inbox = new Inbox(hub);
    this.outbox = new Outbox(hub, channel);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    hub.advance();
    try {
      hub.connected(this);
    } catch (LimitException tooMany) {
      refuse(tooMany);
    }
    hub.finish();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    if (!closing) {
      inbox.add(bytes);
    }
    bytes.release();
    work();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (channel.isWritable()) {
      // Later, since this can be called from inside a flush.
      channel
          .eventLoop()
          .execute(
              () -> {
                flushLater();
                work();
              });
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    hub.advance();
    closing = true;
    hangUp();
    inbox.release();
    hub.disconnected(this);
    hub.finish();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException)) {
      LOG.log(Level.ERROR, "closing the connection from " + channel.remoteAddress(), cause);
    }
    closeNow();
  }

  private void closeNow() {
    var _ = channel.close();
  }

  /** Runs whenever the peer has shown life, by sending or by reading. */
  private void work() {
    long now = hub.advance();
    if (client != null) {
      client.heard(now);
    }
    try {
      while (!closing && channel.isWritable() && inbox.hasFrame(client != null)) {
        if (client == null) {
          greet();
        } else {
          serve(client);
        }
        if (outbox.isFull()) {
          outbox.flush();
        }
      }
      if (!closing && !inbox.frames.hasFrame()) {
        awaitRestOfFrame();
      }
    } catch (IllegalArgumentException | LimitException unusable) {
      refuse(unusable);
    }
    hub.finish();
    // With one request held back, reading on would only fill memory.
    channel.config().setAutoRead(closing || channel.isWritable() || !inbox.frames.hasFrame());
  }

  private void greet() {
    Hub.Admission admission = hub.admit(this, hub.requests.hello(inbox.frames));
    inbox.skipFrame();
    outbox.add(admission.welcome());
    flushLater();
    client = admission.client();
    client.attach(this, admission.received());
  }

  private void serve(RemoteClient client) {
    RequestReader.Request request;
    try {
      request = hub.requests.request(inbox.frames);
    } catch (IllegalArgumentException | LimitException refusal) {
      // If even the id cannot be read, this throws and the connection ends.
      send(hub.requests.id(inbox.frames), Reply.Failure.of(refusal), false);
      return;
    } finally {
      inbox.skipFrame();
    }
    client.acknowledge(request.received());
    switch (request.kind()) {
      case COMMAND -> execute(client, request);
      case WITHDRAW -> client.withdraw(request.id());
      case PING -> {
        inbox.idle();
        send(request.id(), Reply.NONE, false);
      }
      case GOODBYE -> {
        client.close();
        this.client = null;
        send(request.id(), Reply.NONE, false);
        closeAfterReplies();
      }
    }
  }

  private void execute(RemoteClient client, RequestReader.Request request) {
    try {
      client.execute(request.id(), request.transaction(), requireNonNull(request.command()));
    } catch (RuntimeException fault) {
      // Closing the connection would only make the client send the same request again.
      LOG.log(Level.ERROR, "a request failed unexpectedly", fault);
      send(
          request.id(),
          new Reply.Failure(Reply.Failure.Kind.OUTCOME_UNKNOWN, "the server failed: " + fault),
          false);
    }
  }

  private void awaitRestOfFrame() {
    try {
      inbox.reserveForFrame();
    } catch (LimitException buffersFull) {
      send(hub.requests.id(inbox.frames), Reply.Failure.of(buffersFull), false);
      inbox.discardFrame();
    }
  }

  /** Says why the connection cannot go on, and closes it. */
  void refuse(RuntimeException reason) {
    if (!closing) {
      hangUp();
      send(Protocol.CONNECTION, Reply.Failure.of(reason), false);
      closeAfterReplies();
    }
  }

  private void hangUp() {
    RemoteClient attached = client;
    client = null;
    if (attached != null) {
      attached.hangUp();
    }
  }

  @Override
  public void send(long requestId, Reply reply, boolean kept) {
    outbox.add(requestId, reply, kept);
    flushLater();
  }

  @Override
  public void detach() {
    client = null;
    closeAfterReplies();
  }

  private void closeAfterReplies() {
    closing = true;
    flushLater();
    Future<?> deadline =
        channel.eventLoop().schedule(this::closeNow, LINGER_SECONDS, TimeUnit.SECONDS);
    var _ = channel.closeFuture().addListener(_ -> deadline.cancel(false));
  }

  private void flushLater() {
    if (!flushScheduled) {
      flushScheduled = true;
      hub.flushLater(this);
    }
  }

  void flush() {
    flushScheduled = false;
    outbox.flush();
    if (closing && outbox.isEmpty() && channel.isActive()) {
      var _ = channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
  }
}
