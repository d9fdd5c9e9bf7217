package dev.dengon.acceptance.faults;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.spi.InetAddressResolver;
import java.net.spi.InetAddressResolverProvider;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives each JVM its own view of the names {@code site1.localhost}, {@code site2.localhost}, …. A
 * node's own name is the address that it listens on, and every other name is the proxy for traffic
 * from that node. So nodes can tell each other their addresses, and still no link avoids a proxy.
 */
public final class SiteNames extends InetAddressResolverProvider {
  /** The system property that tells a node which site it is. */
  static final String OWN_SITE = "dengon.test.site";

  /** The site of a JVM that is no node. */
  static final int CLIENTS = 0;

  static final InetAddress NODES = InetAddress.ofLiteral("127.0.2.1");

  private static final Pattern NAME = Pattern.compile("site(\\d)\\.localhost");

  static String nameOf(int site) {
    return "site" + site + ".localhost";
  }

  static InetAddress proxyFor(int site) {
    return InetAddress.ofLiteral("127.0.1." + (100 + site));
  }

  @Override
  public InetAddressResolver get(Configuration configuration) {
    int own = Integer.getInteger(OWN_SITE, CLIENTS);
    return new InetAddressResolver() {
      @Override
      public Stream<InetAddress> lookupByName(String host, LookupPolicy policy)
          throws UnknownHostException {
        Matcher site = NAME.matcher(host);
        if (!site.matches()) {
          return configuration.builtinResolver().lookupByName(host, policy);
        }
        InetAddress address = Integer.parseInt(site.group(1)) == own ? NODES : proxyFor(own);
        return Stream.of(InetAddress.getByAddress(host, address.getAddress()));
      }

      @Override
      public String lookupByAddress(byte[] address) throws UnknownHostException {
        if (address.length == 4 && address[0] == 127 && address[2] != 0) {
          throw new UnknownHostException("the address of a site has no one name");
        }
        return configuration.builtinResolver().lookupByAddress(address);
      }
    };
  }

  @Override
  public String name() {
    return "sites of the fault harness";
  }
}
