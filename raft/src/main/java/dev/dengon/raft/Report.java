package dev.dengon.raft;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node says of itself to the others.
 *
 * @param charter null until it has founded or joined a cluster
 * @param peers the names that it was given
 * @param groups by number
 */
record Report(
    Member node,
    @Nullable String clientAddress,
    @Nullable Charter charter,
    List<String> peers,
    int wantedGroups,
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
