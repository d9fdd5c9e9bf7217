package dev.dengon.command;

import dev.dengon.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a {@link Hello}. If the id is not the one asked for, that client's lease
 * has ended and this is a new one.
 *
 * @param missed how many kept replies follow at once
 */
public record Welcome(
    long client, Bytes secret, int missed, long maxRequestBytes, Topology topology) {
  /** A replica knows nothing of the cluster; the server adds that. */
  public Welcome(long client, Bytes secret, int missed, long maxRequestBytes) {
    this(client, secret, missed, maxRequestBytes, Topology.SINGLE);
  }

  public Welcome withTopology(Topology topology) {
    return new Welcome(client, secret, missed, maxRequestBytes, topology);
  }

  public int groups() {
    return topology.groups();
  }

  public @Nullable Partitioning partitioning() {
    return topology.partitioning();
  }
}
