package dev.dengon.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a server tells a client of the cluster around it.
 *
 * @param cluster the same on all members and on no other server; empty for a single server
 * @param members where the members serve clients; empty for a single server
 * @param partitioning how the greeted space is split, if it is
 */
public record Topology(
    String cluster, List<String> members, int groups, @Nullable Partitioning partitioning) {
  public static final Topology SINGLE = new Topology("", List.of(), 1, null);
}
