package dev.dengon.raft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node's directory, locked and checked. It is opened before Ratis starts and closed after Ratis
 * has stopped. Safe for any number of threads.
 */
final class DataDirectory implements AutoCloseable {
  /** Ratis would try for good to record its vote on a full disk, and say nothing. */
  private static final long MIN_BYTES_TO_START = 1 << 20;

  private final Path root;
  private final DirectoryLock lock;
  private final Manifest manifest;
  private final boolean isNew;
  private final Map<GroupFiles, HighWaterMark> marks =
      new java.util.concurrent.ConcurrentHashMap<>();

  /** Tells how many bytes the disk has left. A test can put in its own. */
  volatile java.util.function.LongSupplier gauge;

  private DataDirectory(Path root, DirectoryLock lock) throws IOException {
    this.root = root;
    this.lock = lock;
    this.gauge = root.toFile()::getUsableSpace;
    if (usableBytes() < MIN_BYTES_TO_START) {
      throw new IOException("the disk of " + root + " is full; make room, and start again");
    }
    this.manifest = Manifest.open(root);
    List<GroupFiles> groups = GroupFiles.in(root);
    for (GroupFiles group : groups) {
      GroupCheck.run(group);
    }
    this.isNew = groups.isEmpty();
  }

  /**
   * Opens the directory, or makes it.
   *
   * @throws IOException if it is in use, not Dengon's, of a newer format, or damaged
   */
  static DataDirectory open(Path directory) throws IOException {
    Path root = directory.toAbsolutePath().normalize();
    claim(root);
    DirectoryLock lock = DirectoryLock.acquire(root);
    try {
      return new DataDirectory(root, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Makes sure that the directory is Dengon's before anything is put into it. */
  private static void claim(Path root) throws IOException {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new IOException(root + " is not a directory");
    } else if (Files.exists(root.resolve(Manifest.NAME))) {
      return;
    } else if (Files.exists(root.resolve(GroupFiles.RAFT))
        && Files.exists(root.resolve(GroupFiles.MARKS))) {
      throw new DamageException(root.resolve(Manifest.NAME), "is missing");
    } else if (!isEmpty(root)) {
      throw new IOException(
          root + " is not empty and is not a Dengon data directory; name a new or an empty one");
    }
    DiskFiles.makePrivateDirectory(root);
  }

  /** Overlooks what a file system has from the start, and what a first start that failed leaves. */
  static boolean isEmpty(Path directory) throws IOException {
    List<String> harmless =
        List.of("lost+found", DirectoryLock.NAME, Manifest.NAME + DiskFiles.UNFINISHED);
    return DiskFiles.list(directory).stream()
        .allMatch(file -> harmless.contains(file.getFileName().toString()));
  }

  /** Returns the directory under which Ratis keeps one for each group. */
  Path raftRoot() {
    return root.resolve(GroupFiles.RAFT);
  }

  /** Returns whether the directory held no group when it was opened. */
  boolean isNew() {
    return isNew;
  }

  long usableBytes() {
    return gauge.getAsLong();
  }

  /** Returns how many bytes all groups together may store, given what they store now. */
  long room(long storedBytes) {
    long logs = 0;
    long snapshots = 0;
    for (GroupFiles group : marks.keySet()) {
      logs += DiskFiles.bytesIn(group.log());
      snapshots += DiskFiles.bytesIn(group.snapshots());
    }
    return new DiskRoom(usableBytes(), logs, snapshots, Math.max(1, marks.size()))
        .bytes(storedBytes);
  }

  /** Returns why a write is refused when it does not fit into {@link #room}. */
  String roomReason() {
    return "the disk of " + root + " is nearly full; take tuples out, or free some of it";
  }

  /** Returns the failure of a write to this directory in plain words, and any other as it is. */
  Throwable explain(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return !(cause instanceof IOException) || cause instanceof DamageException
        ? failure
        : new IOException(
            "cannot write to %s: %s. All that was acknowledged is kept; make room or mend the disk, and start again"
                .formatted(root, DiskFiles.describe(cause)),
            failure);
  }

  /** Returns the mark of a group that is about to start. */
  synchronized HighWaterMark markOf(org.apache.ratis.protocol.RaftGroupId id) throws IOException {
    GroupFiles group = GroupFiles.of(root, id);
    HighWaterMark mark = marks.get(group);
    if (mark == null) {
      mark = new HighWaterMark(group);
      marks.put(group, mark);
    }
    return mark;
  }

  @Nullable String property(String name) {
    return manifest.get(name);
  }

  /** Returns once the value is on the disk. */
  void setProperty(String name, String value) throws IOException {
    manifest.set(name, value);
  }

  @Override
  public synchronized void close() throws IOException {
    try (lock) {
      for (HighWaterMark mark : marks.values()) {
        mark.close();
      }
    } finally {
      marks.clear();
    }
  }
}
