package dev.dengon.server;

import dev.dengon.DengonException;
import dev.dengon.journal.Storage;
import dev.dengon.wire.Addresses;
import dev.dengon.wire.Protocol;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * Serves any number of named spaces on one port.
 *
 * <p>One thread does all the work, so the engine needs no lock and requests that arrive together
 * are answered together. A thread for each connection would add a hand-off to every lone request.
 */
public final class Server implements AutoCloseable {
  private final EventLoopGroup loop;
  private final InetSocketAddress address;
  private final Storage storage;
  private final CompletableFuture<Void> failure;

  private Server(EventLoopGroup loop, InetSocketAddress address, Storage storage) {
    this.storage = storage;
    this.loop = loop;
    this.address = address;
    this.failure = storage.failure();
    var _ =
        failure.whenComplete(
            (_, _) -> {
              var _ = stop();
            });
  }

  /**
   * Serves spaces that are kept in memory, and lost when it stops. Returns once the port answers.
   *
   * @throws IllegalArgumentException if the address is not on loopback
   * @throws IOException if it cannot be bound
   */
  public static Server start(ServerOptions options) throws IOException {
    return start(options, Storage.inMemory());
  }

  /** Serves the spaces of a storage, which it closes when it is closed. */
  public static Server start(ServerOptions options, Storage storage) throws IOException {
    InetSocketAddress listen = Addresses.loopbackOnly(options.listen());
    ThreadFactory thread =
        task -> new io.netty.util.concurrent.FastThreadLocalThread(task, "dengon-server");
    EventLoopGroup loop =
        new MultiThreadIoEventLoopGroup(
            1,
            thread,
            NioIoHandler.newFactory(
                java.nio.channels.spi.SelectorProvider.provider(), PollingSelect::new));
    Hub hub = new Hub(options.limits(), options.clock(), storage, loop);
    loop.execute(hub::start);
    var _ =
        loop.scheduleWithFixedDelay(
            hub::beat, Protocol.PULSE_MILLIS, Protocol.PULSE_MILLIS, TimeUnit.MILLISECONDS);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new Connection(hub, channel));
                  }
                })
            .bind(listen)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      new Server(loop, listen, storage).close();
      throw new IOException(
          "cannot listen on " + Addresses.format(listen) + ": " + bound.cause().getMessage(),
          bound.cause());
    }
    InetSocketAddress address = (InetSocketAddress) bound.channel().localAddress();
    storage.listening(
        InetSocketAddress.createUnresolved(options.listen().getHostString(), address.getPort()));
    return new Server(loop, address, storage);
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Returns the URL that opens one of this server's spaces. */
  public String url(String space) {
    return "dengon://" + Addresses.format(address) + "/" + space;
  }

  /**
   * Waits until the server has been closed.
   *
   * @throws DengonException with the cause, if it stopped because its storage did
   */
  public void awaitClose() throws InterruptedException {
    var _ = loop.terminationFuture().await();
    if (failure.isCompletedExceptionally()) {
      Throwable cause = failure.exceptionNow();
      throw new DengonException(
          Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
    }
  }

  private io.netty.util.concurrent.Future<?> stop() {
    return loop.shutdownGracefully(0, 5, TimeUnit.SECONDS);
  }

  /** Closes the port and every connection, and returns when that is done. */
  @Override
  public void close() {
    var _ = stop().awaitUninterruptibly();
    storage.close();
  }
}
