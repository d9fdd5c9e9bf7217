package dev.dengon.raft;

import dev.dengon.wire.Snapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.ratis.util.FileUtils;
import org.apache.ratis.util.function.CheckedConsumer;

/** Backup files: a ZIP archive with a snapshot of each group, and nothing of nodes or members. */
public final class Backups {
  /** Where a backup comes from. */
  public interface Source {
    void writeTo(Path file) throws IOException;
  }

  private Backups() {}

  private static String entryName(int group, int groups) {
    return "group-" + (group + 1) + "-of-" + groups + ".snapshot";
  }

  /** Writes all that was acknowledged before the call, by any node. */
  static void write(List<Group> groups, OutputStream out) throws IOException {
    if (groups.isEmpty()) {
      throw new IOException("this node is not part of a cluster yet");
    }
    // Not closed after a failure, which would give half a backup the ending of a whole one.
    ZipOutputStream zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.BEST_SPEED);
    for (Group group : groups) {
      try (var snapshot = FreshSnapshot.open(group)) {
        zip.putNextEntry(new ZipEntry(entryName(group.number, groups.size())));
        snapshot.transferTo(zip);
      }
    }
    zip.close();
  }

  /**
   * Replaces the file with a backup, once that is checked and synced. Only its owner can read it.
   */
  public static void save(Source source, Path file) throws IOException {
    Path directory = file.toAbsolutePath().resolveSibling(".").normalize();
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IllegalArgumentException(file + " is not a plain file");
    } else if (!Files.isDirectory(directory)) {
      throw new IllegalArgumentException("there is no directory " + directory);
    }
    Path unfinished = Files.createTempFile(directory, "dengon-backup-", DiskFiles.UNFINISHED);
    try {
      source.writeTo(unfinished);
      read(unfinished, _ -> {});
      DiskFiles.publish(unfinished, file);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /**
   * Makes the data directory of a single server from a backup.
   *
   * @throws IllegalArgumentException if the directory is not empty, or the file is no whole backup
   */
  public static void restore(Path file, Path directory) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("there is no file " + file);
    }
    requireEmpty(directory);
    read(file, snapshots -> fill(directory.toAbsolutePath(), snapshots));
  }

  private static void requireEmpty(Path directory) throws IOException {
    if (Files.exists(directory)
        && !(Files.isDirectory(directory) && DataDirectory.isEmpty(directory))) {
      throw new IllegalArgumentException(
          directory
              + " is not an empty directory; a backup is restored only into a new or an empty one");
    }
  }

  /** Checks the whole file, and then hands over its snapshots. */
  private static void read(Path file, CheckedConsumer<List<Path>, IOException> use)
      throws IOException {
    try (FileSystem zip = openZip(file)) {
      List<Path> snapshots = new ArrayList<>();
      try {
        int groups = DiskFiles.list(zip.getPath("/")).size();
        for (int group = 0; group < Math.max(1, groups); group++) {
          snapshots.add(zip.getPath(entryName(group, Math.max(1, groups))));
          verify(snapshots.getLast());
        }
      } catch (IOException | RuntimeException e) {
        throw notWhole(file, DiskFiles.describe(e));
      }
      use.accept(snapshots);
    }
  }

  private static void verify(Path entry) throws IOException {
    Snapshots.verify(entry);
    // That stops at the snapshot's checksum, and copying goes on to the entry's end.
    if (Files.copy(entry, OutputStream.nullOutputStream()) != Files.size(entry)) {
      throw new IOException(entry + " is not of its stated size");
    }
  }

  private static FileSystem openZip(Path file) throws IOException {
    try {
      return FileSystems.newFileSystem(file);
    } catch (java.util.zip.ZipException | RuntimeException e) {
      throw notWhole(file, "it is cut short, damaged, or some other file");
    }
  }

  private static IllegalArgumentException notWhole(Path file, String cause) {
    return new IllegalArgumentException(file + " is not a whole Dengon backup: " + cause);
  }

  private static void fill(Path directory, List<Path> snapshots) throws IOException {
    DiskFiles.makePrivateDirectory(directory);
    try (var _ = DirectoryLock.acquire(directory)) {
      requireEmpty(directory);
      try {
        for (int group = 0; group < snapshots.size(); group++) {
          seed(GroupFiles.of(directory, Group.idOf(group)), snapshots.get(group));
        }
        // Last, so that a directory that is only half restored is refused.
        Manifest.create(directory, Map.of(Identity.GROUPS, Integer.toString(snapshots.size())));
      } catch (IOException | RuntimeException e) {
        FileUtils.deleteFully(directory.resolve(GroupFiles.RAFT));
        FileUtils.deleteFully(directory.resolve(GroupFiles.MARKS));
        throw e;
      }
    }
  }

  private static void seed(GroupFiles files, Path snapshot) throws IOException {
    SpaceMachine.seed(files.directory(), snapshot);
    HighWaterMark mark = new HighWaterMark(files);
    mark.reached(0);
    mark.close();
  }
}
