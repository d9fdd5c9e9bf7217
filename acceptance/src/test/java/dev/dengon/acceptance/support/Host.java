package dev.dengon.acceptance.support;

import dev.dengon.Space;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Keeps named spaces for one test, and closes every client that it gave out. */
public final class Host implements AutoCloseable {
  private final Function<String, Space> opener;
  private final Runnable stop;
  private final Queue<Space> clients = new ConcurrentLinkedQueue<>();

  Host(Function<String, Space> opener, Runnable stop) {
    this.opener = opener;
    this.stop = stop;
  }

  /** Returns a new client of the space with this name. */
  public Space open(String name) {
    Space client = opener.apply(name);
    clients.add(client);
    return client;
  }

  @Override
  public void close() {
    clients.forEach(Space::close);
    stop.run();
  }
}
