package dev.dengon.raft;

import dev.dengon.command.Partitioning;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node says of itself to the others.
 *
 * @param charter null until it has founded or joined a cluster
 * @param peers the names that it was given
 * @param partitioned the spaces that its config splits
 * @param groups by number; none until they have started
 */
record Report(
    Member node,
    @Nullable String clientAddress,
    @Nullable Charter charter,
    List<String> peers,
    int wantedGroups,
    Map<String, Partitioning> partitioned,
    List<Standing> groups) {
  /**
   * The node's place in one group.
   *
   * @param settled whether no change of the members is under way
   */
  record Standing(long term, boolean leads, long applied, List<Member> members, boolean settled) {}

  boolean belongsTo(@Nullable Charter other) {
    return charter != null && other != null && charter.cluster().equals(other.cluster());
  }
}
