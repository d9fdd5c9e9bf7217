package dev.dengon.client;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Redirect;
import dev.dengon.command.Topology;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The servers that a client knows, from its URL and from the cluster, and the order to try them in.
 * One thread at a time makes rounds, while a link's reader may report the members.
 */
final class Route {
  static final int MAX_PATIENCE_MILLIS = 5000;

  /** With other servers to try, one that says nothing must not hold the client up for long. */
  private static final int FIRST_PATIENCE_MILLIS = 1000;

  private static final int SILENT_ODDS = 50;
  private static final int MAX_MEMBERS = 32;

  /** A server runs, but cannot serve the space now. */
  static final class Redirected extends IOException {
    private final Redirect redirect;

    Redirected(Redirect redirect) {
      super(redirect.reason());
      this.redirect = redirect;
    }
  }

  private final List<InetSocketAddress> given;
  private volatile List<InetSocketAddress> members = List.of();

  /**
   * Servers that let the client wait; they are tried last, and not while others expect a leader.
   */
  private final Set<InetSocketAddress> silent = new HashSet<>();

  private InetSocketAddress current;
  private volatile String cluster = "";
  private int patienceMillis = FIRST_PATIENCE_MILLIS;
  private boolean everRedirected;
  private boolean wasImpatient;

  Route(List<InetSocketAddress> given) {
    this.given = given;
    this.current = given.getFirst();
  }

  /** Returns a fresh route to the same cluster. Any thread may call it. */
  Route copy() {
    Route copy = new Route(given);
    copy.cluster = cluster;
    copy.members = members;
    return copy;
  }

  /** Returns how long the server being tried gets to answer. */
  int patienceMillis() {
    return known().size() > 1 ? patienceMillis : MAX_PATIENCE_MILLIS;
  }

  private Set<InetSocketAddress> known() {
    Set<InetSocketAddress> known = new LinkedHashSet<>(given);
    known.addAll(members);
    return known;
  }

  /** Returns whether, after a failed round, there is reason to think that a server runs. */
  boolean isWorthAnotherRound() {
    return everRedirected || wasImpatient;
  }

  void lost(IOException cause) {
    if (cause instanceof SocketTimeoutException) {
      silent.add(current);
    }
  }

  /** Tries each server at most once, from the one that last answered, and follows redirects. */
  <T> T round(Link.Opening<T> opening) throws IOException {
    Set<InetSocketAddress> tried = new HashSet<>();
    IOException failure = null;
    Redirected redirected = null;
    InetSocketAddress leader = null;
    wasImpatient = false;
    while (true) {
      InetSocketAddress next = choose(leader, tried, redirected != null);
      if (next == null) {
        throw redirected != null ? redirected : requireNonNull(failure);
      }
      current = next;
      tried.add(next);
      silent.remove(next);
      try {
        T opened = attempt(opening);
        patienceMillis = FIRST_PATIENCE_MILLIS;
        return opened;
      } catch (Redirected e) {
        redirected = e;
        everRedirected = true;
        leader = e.redirect.leader() == null ? leader : Addresses.parse(e.redirect.leader());
      } catch (SocketTimeoutException e) {
        failure = e;
        lost(e);
        wasImpatient |= patienceMillis() < MAX_PATIENCE_MILLIS;
        patienceMillis = Math.min(2 * patienceMillis, MAX_PATIENCE_MILLIS);
      } catch (IOException e) {
        failure = e;
      }
    }
  }

  private <T> T attempt(Link.Opening<T> opening) throws IOException {
    try {
      return Link.open(current, this, opening);
    } catch (Redirected e) {
      learn(e.redirect.topology());
      throw e;
    }
  }

  private @Nullable InetSocketAddress choose(
      @Nullable InetSocketAddress leader, Set<InetSocketAddress> tried, boolean redirected) {
    if (leader != null && !tried.contains(leader)) {
      return leader;
    }
    // A node that cannot reach the leader never names it, so now and then the silent get a turn.
    boolean skipsSilent = redirected && ThreadLocalRandom.current().nextInt(SILENT_ODDS) > 0;
    return Stream.concat(Stream.of(current), known().stream())
        .filter(server -> !tried.contains(server) && !(skipsSilent && silent.contains(server)))
        .min(Comparator.comparing(silent::contains))
        .orElse(null);
  }

  /**
   * Takes what the server being tried says of its cluster.
   *
   * @throws IOException if a stranger has taken over a member's address
   */
  void learn(Topology topology) throws IOException {
    if (!given.contains(current) && !topology.cluster().equals(cluster) && !cluster.isEmpty()) {
      throw new IOException(
          "the server at " + Addresses.format(current) + " is of another cluster");
    }
    // A node that has lost its storage and hears from no member knows less than the client does.
    if (!topology.cluster().isEmpty()) {
      cluster = topology.cluster();
      learn(topology.members());
    }
  }

  /** Adds to the members, since a node that has just started may not have heard from them all. */
  void learn(List<String> addresses) {
    members =
        Stream.concat(addresses.stream().map(Addresses::parse), members.stream())
            .distinct()
            .limit(MAX_MEMBERS)
            .toList();
  }
}
