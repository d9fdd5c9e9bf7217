package dev.dengon.command;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which spaces a server keeps in memory only and which it splits, by the names that users know. Its
 * checks see to it that a change of layout never hides a tuple.
 */
public record Layout(Predicate<String> memoryOnly, Map<String, Partitioning> partitioned) {
  public static final Layout PLAIN = new Layout(_ -> false, Map.of());

  public Layout {
    partitioned = Map.copyOf(partitioned);
  }

  /** Returns the layout that these spaces and partitions were written with. */
  public static Layout ofStored(Collection<String> stored) {
    Map<String, Partitioning> partitioned = new HashMap<>();
    for (String name : stored) {
      PartitionName partition = PartitionName.parse(name);
      if (partition != null) {
        partitioned.put(partition.space(), partition.partitioning());
      }
    }
    return new Layout(_ -> false, partitioned);
  }

  /** Takes the name of a space, a partition or a group. */
  public boolean isMemoryOnly(String name) {
    GroupName group = GroupName.parse(name);
    return group != null ? group.memoryOnly() : memoryOnly.test(PartitionName.spaceOf(name));
  }

  /**
   * Returns how a space is split, or null. A client that greets a split space is told so, and
   * nothing more: it must come back for the partitions.
   */
  public @Nullable Partitioning partitioningOf(String name) {
    return partitioned.get(name);
  }

  /**
   * Refuses a greeting for a partition that this server does not have, or for a space whose stored
   * tuples this server would not find.
   *
   * @param stored the spaces and partitions that have tuples on disk, in all groups
   */
  public void checkGreeting(String name, Collection<String> stored) {
    PartitionName partition = PartitionName.parse(SpaceNames.checkAny(name));
    String space = PartitionName.spaceOf(name);
    if (partition != null && !partition.partitioning().equals(partitioned.get(space))) {
      throw new IllegalArgumentException(
          "the space "
              + space
              + " is "
              + Partitioning.describe(partitioned.get(space))
              + " on this server, but this client was told that it is "
              + Partitioning.describe(partition.partitioning())
              + ". Give every node the same config, and open the space again");
    }
    checkStored(
        stored.stream()
            .filter(other -> other.startsWith(space))
            .filter(other -> PartitionName.spaceOf(other).equals(space))
            .toList());
  }

  /** Refuses if any of these spaces and partitions, which have tuples on disk, would be hidden. */
  public void checkStored(Collection<String> stored) {
    for (String name : stored) {
      PartitionName partition = PartitionName.parse(name);
      Partitioning written = partition == null ? null : partition.partitioning();
      String space = PartitionName.spaceOf(name);
      if (!Objects.equals(written, partitioned.get(space))) {
        throw hidden(
            space,
            "were stored when it was " + Partitioning.describe(written),
            Partitioning.describe(partitioned.get(space)));
      } else if (memoryOnly.test(space)) {
        throw hidden(space, "are on disk", "memory-only");
      }
    }
  }

  private static IllegalArgumentException hidden(String space, String tuples, String configured) {
    return new IllegalArgumentException(
        "the space "
            + space
            + " has tuples that "
            + tuples
            + ", but this server's config says that it is "
            + configured
            + ", which would hide them. Put the config back, on every node; to change it, dump and"
            + " drop the space first, as docs/partitions.md describes");
  }
}
