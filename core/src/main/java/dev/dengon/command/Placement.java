package dev.dengon.command;

/** Which group keeps a space. It is part of the stored format; docs/partitions.md specifies it. */
public final class Placement {
  private Placement() {}

  /** Takes the name of a space, a partition or a group. Partitions lie in consecutive groups. */
  public static int groupOf(String space, int groups) {
    GroupName group = GroupName.parse(space);
    if (group != null) {
      return group.group() % groups;
    }
    PartitionName partition = PartitionName.parse(space);
    return partition == null
        ? Integer.remainderUnsigned(KeyHash.of(space), groups)
        : (groupOf(partition.space(), groups) + partition.index()) % groups;
  }
}
