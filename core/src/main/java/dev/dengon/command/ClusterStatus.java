package dev.dengon.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cluster as one node sees it. A single server is one member with no name or Raft address. */
public record ClusterStatus(List<Node> members, List<Group> groups) {
  /**
   * One member.
   *
   * @param clientAddress null if the member has not been heard from
   * @param lag how many log entries it has yet to apply, over all groups; 0 if it is unreachable
   * @param problem why it is unreachable, or null
   */
  public record Node(
      String name,
      String raftAddress,
      @Nullable String clientAddress,
      boolean reachable,
      long lag,
      @Nullable String problem) {}

  /**
   * One Raft group.
   *
   * @param leader null if no leader can be reached
   * @param members differ from the cluster's only while a node is being added or removed
   */
  public record Group(int number, @Nullable String leader, long term, List<String> members) {}
}
