package dev.dengon.server;

import dev.dengon.journal.Storage;
import dev.dengon.wire.Addresses;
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
import java.net.InetAddress;
import java.net.InetSocketAddress;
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

  private Server(EventLoopGroup loop, InetSocketAddress address, Storage storage) {
    this.storage = storage;
    this.loop = loop;
    this.address = address;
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
    InetSocketAddress listen = loopbackOnly(options.listen());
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
    return new Server(loop, (InetSocketAddress) bound.channel().localAddress(), storage);
  }

  private static InetSocketAddress loopbackOnly(InetSocketAddress wanted) throws IOException {
    InetAddress host =
        wanted.isUnresolved()
            ? InetAddress.getAllByName(wanted.getHostString())[0]
            : wanted.getAddress();
    if (!host.isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "refusing to listen on "
              + Addresses.format(wanted)
              + ": without TLS and credentials, a server listens only on loopback, such as 127.0.0.1");
    }
    return new InetSocketAddress(host, wanted.getPort());
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Returns the URL that opens one of this server's spaces. */
  public String url(String space) {
    return "dengon://" + Addresses.format(address) + "/" + space;
  }

  /** Waits until the server has been closed. */
  public void awaitClose() throws InterruptedException {
    var _ = loop.terminationFuture().await();
  }

  /** Closes the port and every connection, and returns when that is done. */
  @Override
  public void close() {
    var _ = loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
    storage.close();
  }
}
