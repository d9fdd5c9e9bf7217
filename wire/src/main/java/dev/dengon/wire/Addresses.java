package dev.dengon.wire;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** {@code HOST:PORT} as users type it. */
public final class Addresses {
  private Addresses() {}

  /** Returns the address unresolved. The port may be left out, and an IPv6 host is in brackets. */
  public static InetSocketAddress parse(String text) {
    String trimmed = text.strip();
    int colon = trimmed.lastIndexOf(':');
    boolean hasPort = colon > trimmed.lastIndexOf(']');
    String host = hasPort ? trimmed.substring(0, colon) : trimmed;
    boolean bracketed = host.startsWith("[") && host.endsWith("]");
    if (host.isEmpty()
        || (!bracketed && host.chars().anyMatch(letter -> ":/@[] ".indexOf(letter) >= 0))) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not HOST:PORT, as in 127.0.0.1:7411 or [::1]:7411");
    }
    try {
      int port = hasPort ? Integer.parseInt(trimmed.substring(colon + 1)) : Protocol.DEFAULT_PORT;
      return InetSocketAddress.createUnresolved(
          bracketed ? host.substring(1, host.length() - 1) : host, port);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the port in \"" + text + "\" is not a number from 0 to 65535", e);
    }
  }

  /**
   * Resolves an address that is to be listened on.
   *
   * @throws IllegalArgumentException if it is not on loopback
   */
  public static InetSocketAddress loopbackOnly(InetSocketAddress wanted) throws IOException {
    InetAddress host =
        wanted.isUnresolved()
            ? InetAddress.getAllByName(wanted.getHostString())[0]
            : wanted.getAddress();
    if (!host.isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "refusing to listen on "
              + format(wanted)
              + ": without TLS and credentials, a server listens only on loopback, such as 127.0.0.1");
    }
    return new InetSocketAddress(host, wanted.getPort());
  }

  public static String format(InetSocketAddress address) {
    String host = address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
