package dev.dengon.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of the ordinary space that holds one partition, such as {@code orders#2/4@1} for
 * partition 2 of 4 by field 1. Since it spells out the partitioning, stored data and clients both
 * show which one they follow. No URL can name it.
 */
public record PartitionName(String space, int index, Partitioning partitioning) {
  private static final Pattern FORM =
      Pattern.compile("([^#]+)#(0|[1-9]\\d?)/([1-9]\\d?)@(0|[1-9]\\d{0,8})");

  public PartitionName {
    SpaceNames.check(space);
    if (index < 0 || index >= partitioning.count()) {
      throw new IllegalArgumentException(
          "there is no partition " + index + " of " + partitioning.count());
    }
  }

  /** Returns null for any other kind of name. */
  public static @Nullable PartitionName parse(String name) {
    Matcher parts = FORM.matcher(name);
    return parts.matches()
        ? new PartitionName(
            parts.group(1),
            Integer.parseInt(parts.group(2)),
            new Partitioning(Integer.parseInt(parts.group(4)), Integer.parseInt(parts.group(3))))
        : null;
  }

  /** Returns the name by which users know a space or a partition. */
  public static String spaceOf(String name) {
    PartitionName partition = parse(name);
    return partition == null ? name : partition.space;
  }

  @Override
  public String toString() {
    return space + "#" + index + "/" + partitioning.count() + "@" + partitioning.keyField();
  }
}
