package dev.dengon.acceptance.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Passes bytes on to a loopback port, or holds them back as a dead link would. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final int target;
  private volatile CompletableFuture<Void> open = CompletableFuture.completedFuture(null);

  Relay(int target) throws IOException {
    this.target = target;
    Thread.ofPlatform().daemon().start(this::acceptAll);
  }

  int port() {
    return listener.getLocalPort();
  }

  void freeze() {
    open = open.isDone() ? new CompletableFuture<>() : open;
  }

  void thaw() {
    open.complete(null);
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket caller = listener.accept();
        Thread.ofPlatform().daemon().start(() -> serve(caller));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket caller) {
    sockets.add(caller);
    try (caller;
        Socket callee = new Socket(InetAddress.getLoopbackAddress(), target)) {
      Thread.ofPlatform().daemon().start(() -> copy(callee, caller));
      copy(caller, callee);
    } catch (IOException down) {
      // The caller sees its connection end.
    } finally {
      sockets.remove(caller);
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[16 << 10];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int length = 0; length >= 0; ) {
        to.getOutputStream().write(buffer, 0, length);
        length = from.getInputStream().read(buffer);
        open.join();
      }
    } catch (IOException ended) {
      // Both sides are closed.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    thaw();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
