package dev.dengon.server;

import dev.dengon.spi.Polling;
import io.netty.channel.SelectStrategy;
import io.netty.util.IntSupplier;

/** Has the server's thread poll its sockets before it sleeps, for as long as that pays. */
final class PollingSelect implements SelectStrategy {
  private final Polling polling = new Polling();
  private boolean waiting;

  @Override
  public int calculateStrategy(IntSupplier selectNow, boolean hasTasks) throws Exception {
    if (!hasTasks && !waiting && !polling.start()) {
      return SELECT;
    }
    int ready = selectNow.get();
    if (ready > 0 || hasTasks) {
      if (waiting) {
        polling.succeeded();
      }
      waiting = false;
      return ready;
    }
    waiting = polling.again();
    return waiting ? CONTINUE : SELECT;
  }
}
