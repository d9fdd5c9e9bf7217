package dev.dengon.raft;

import dev.dengon.command.Event;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares a node's memory budget and its disk among its groups. Any thread may call it. */
final class Rooms {
  private static final String SHARED =
      "spaces in the node's other groups use the rest of the memory limit";

  /**
   * The others' use counts in steps of this part of the limit, so that the log hears of it seldom.
   */
  private static final int STEPS = 256;

  private static final long MAX_STEP_BYTES = 1 << 20;

  private final Supplier<List<Group>> groups;
  private final DataDirectory directory;
  private volatile long diskRoom;

  Rooms(Supplier<List<Group>> groups, DataDirectory directory) {
    this.groups = groups;
    this.directory = directory;
  }

  /** Looks at the disk again. */
  void refresh() {
    diskRoom = directory.room(storedOnDisk(groups.get()));
  }

  private static long storedOnDisk(List<Group> all) {
    long bytes = 0;
    for (Group group : all) {
      bytes += group.machine.storedBytes();
    }
    return bytes;
  }

  Event.@Nullable Room onDisk(int group, long limit) {
    List<Group> all = groups.get();
    long own = all.get(group).machine.storedBytes();
    Event.Room memory = shared(all, own, limit);
    long disk = Math.max(0, diskRoom - inSteps(storedOnDisk(all) - own, limit));
    return disk < (memory == null ? limit : memory.bytes())
        ? new Event.Room(disk, directory.roomReason())
        : memory;
  }

  private static long inSteps(long bytes, long limit) {
    return bytes - bytes % Math.clamp(limit / STEPS, 1, MAX_STEP_BYTES);
  }

  Event.@Nullable Room inMemory(int group, long limit) {
    List<Group> all = groups.get();
    return shared(all, all.get(group).memory.storedBytes(), limit);
  }

  private static Event.@Nullable Room shared(List<Group> all, long own, long limit) {
    long others = -own;
    for (Group group : all) {
      others += group.machine.storedBytes() + group.memory.storedBytes();
    }
    others = inSteps(others, limit);
    return others <= 0 ? null : new Event.Room(Math.max(0, limit - others), SHARED);
  }
}
