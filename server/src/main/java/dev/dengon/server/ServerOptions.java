package dev.dengon.server;

import dev.dengon.Limits;
import dev.dengon.spi.Clock;
import dev.dengon.wire.Protocol;
import java.net.InetSocketAddress;

/** How a {@link Server} is set up. Start from {@link #DEFAULT} or {@link #anyPort}. */
public record ServerOptions(InetSocketAddress listen, Limits limits, Clock clock) {
  /** Listens on 127.0.0.1:7411. */
  public static final ServerOptions DEFAULT =
      new ServerOptions(
          InetSocketAddress.createUnresolved("127.0.0.1", Protocol.DEFAULT_PORT),
          Limits.DEFAULT,
          Clock.system());

  /** Listens on a free port of 127.0.0.1. */
  public static ServerOptions anyPort() {
    return DEFAULT.withListen(InetSocketAddress.createUnresolved("127.0.0.1", 0));
  }

  public ServerOptions withListen(InetSocketAddress listen) {
    return new ServerOptions(listen, limits, clock);
  }

  public ServerOptions withLimits(Limits limits) {
    return new ServerOptions(listen, limits, clock);
  }

  public ServerOptions withClock(Clock clock) {
    return new ServerOptions(listen, limits, clock);
  }
}
