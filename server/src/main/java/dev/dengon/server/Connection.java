package dev.dengon.server;

import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.LimitException;
import dev.dengon.Limits;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.Event;
import dev.dengon.command.Hello;
import dev.dengon.command.Redirect;
import dev.dengon.command.Reply;
import dev.dengon.command.Topology;
import dev.dengon.command.Welcome;
import dev.dengon.journal.Peer;
import dev.dengon.journal.Sequencer;
import dev.dengon.spi.Clock;
import dev.dengon.wire.MalformedException;
import dev.dengon.wire.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One socket: turns its frames into events, and the answers into frames. While the peer does not
 * read its replies, its requests are not read either.
 */
final class Connection extends ChannelInboundHandlerAdapter implements Peer {
  private static final System.Logger LOG = System.getLogger(Connection.class.getName());

  /** How long the last replies get to reach a peer that is being sent away. */
  private static final long LINGER_SECONDS = 10;

  private final Hub hub;
  private final Channel channel;
  private final Inbox inbox;
  private final Outbox outbox;
  private Clock.@Nullable Alarm greetingDeadline;

  /** Null until the greeting has named a space. */
  private @Nullable Sequencer sequencer;

  private String space = "";
  private Topology topology = Topology.SINGLE;
  private long id;
  private boolean welcomed;
  private boolean managing;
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
    try {
      hub.connected();
      greetingDeadline = hub.atGreetingDeadline(this::greetingIsLate);
    } catch (LimitException tooMany) {
      refuse(tooMany);
    }
  }

  private void greetingIsLate() {
    if (sequencer == null && !managing) {
      refuse(new MalformedException("no greeting came in time"));
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    if (!closing && !managing) {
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
    closing = true;
    hangUp();
    inbox.release();
    hub.pulse.remove(this);
    hub.disconnected();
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
  void work() {
    try {
      if (!closing && !managing && sequencer == null && inbox.hasFrame(false)) {
        greet();
      }
      if (!closing && sequencer != null) {
        passOnRequests(sequencer);
      }
    } catch (IllegalArgumentException | LimitException unusable) {
      refuse(unusable);
    }
    if (sequencer != null) {
      sequencer.flush();
    }
    hub.sendReplies();
    // With one request held back, reading on would only fill memory.
    channel.config().setAutoRead(closing || !inbox.frames.hasFrame());
  }

  private void greet() {
    requireNonNull(greetingDeadline).cancel();
    ClusterRequest request = hub.requests.clusterRequest(inbox.frames);
    if (request != null) {
      answerOnce(hub.storage.manage(request), outbox::endWith);
      return;
    } else if (hub.requests.asksForBackup(inbox.frames)) {
      answerOnce(BackupSender.start(hub.storage, channel), _ -> {});
      return;
    }
    Hello hello = hub.requests.hello(inbox.frames);
    inbox.skipFrame();
    space = hello.space();
    // In this order, since a node that gets its groups in between must not say that it has none.
    Sequencer chosen = hub.sequencerOf(space);
    topology = hub.storage.topologyOf(space);
    if (chosen == null) {
      redirect("this node is not part of a cluster yet");
    } else if (topology.partitioning() != null) {
      // The client comes back for the partitions.
      welcome(new Welcome(0, Bytes.of(new byte[0]), 0, hub.limits.get(Limits.Limit.REQUEST_BYTES)));
      close(null);
    } else {
      sequencer = chosen;
      chosen.begin();
      id = chosen.greet(this, hello);
    }
  }

  private void redirect(String reason) {
    outbox.endWith(new Redirect(reason, hub.storage.leaderOf(space), topology));
    close(null);
  }

  /** Keeps up the pulse until the one request of this connection is done, and then closes it. */
  private <T> void answerOnce(CompletableFuture<T> outcome, Consumer<T> answer) {
    inbox.skipFrame();
    managing = true;
    hub.pulse.add(this, hub.storage.members());
    var _ =
        outcome.whenCompleteAsync(
            (result, failure) -> {
              if (failure == null) {
                answer.accept(result);
              }
              close(failure == null ? null : refusalOf(failure));
              hub.sendReplies();
            },
            hub.edge);
  }

  private static Reply.Failure refusalOf(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return new Reply.Failure(
        cause instanceof IllegalArgumentException
            ? Reply.Failure.Kind.BAD_REQUEST
            : Reply.Failure.Kind.CLOSED,
        String.valueOf(requireNonNull(cause).getMessage()));
  }

  private void passOnRequests(Sequencer target) {
    target.begin();
    boolean asked = false;
    while (!closing && channel.isWritable() && inbox.hasFrame(true)) {
      if (target.isBackedUp()) {
        hub.resumeLater(this);
        break;
      }
      asked |= passOnRequest(target);
      if (outbox.isFull()) {
        outbox.flush();
      }
    }
    if (!asked) {
      target.append(new Event.Heard(id));
    }
    if (!closing && !inbox.frames.hasFrame()) {
      awaitRestOfFrame();
    }
  }

  private boolean passOnRequest(Sequencer target) {
    Event.Ask ask;
    try {
      ask = hub.requests.request(inbox.frames, id);
    } catch (IllegalArgumentException | LimitException refusal) {
      // If even the id cannot be read, this throws and the connection ends.
      send(hub.requests.id(inbox.frames), Reply.Failure.of(refusal), false);
      return false;
    } finally {
      inbox.skipFrame();
    }
    if (ask.kind() == Event.Ask.Kind.PING) {
      inbox.idle();
    }
    target.append(ask);
    return true;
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
  private void refuse(RuntimeException reason) {
    hangUp();
    close(Reply.Failure.of(reason));
    hub.sendReplies();
  }

  private void hangUp() {
    if (sequencer != null) {
      sequencer.begin();
      sequencer.hangUp(id);
      sequencer.flush();
    } else if (greetingDeadline != null) {
      greetingDeadline.cancel();
    }
  }

  @Override
  public void welcome(Welcome welcome) {
    welcomed = true;
    outbox.add(welcome.withTopology(topology));
    if (!topology.members().isEmpty()) {
      hub.pulse.add(this, topology.members());
    }
    flushLater();
  }

  /** Returns whether nothing is on its way to the peer. */
  boolean isQuiet() {
    return outbox.isEmpty();
  }

  /** Sends something that answers no request. */
  void signal(Reply reply) {
    if (!closing) {
      send(Protocol.CONNECTION, reply, false);
    }
  }

  @Override
  public void send(long requestId, Reply reply, boolean kept) {
    outbox.add(requestId, reply, kept);
    flushLater();
  }

  @Override
  public void close(Reply.@Nullable Failure reason) {
    if (closing) {
      return;
    } else if (reason != null && reason.kind() == Reply.Failure.Kind.UNREACHABLE && !welcomed) {
      redirect(reason.message());
      return;
    } else if (reason != null) {
      send(Protocol.CONNECTION, reason, false);
    }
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
