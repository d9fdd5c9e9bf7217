package dev.dengon.raft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.dengon.command.Fact;
import dev.dengon.wire.Snapshots;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.ratis.io.MD5Hash;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.server.storage.RaftStorageDirectory;
import org.apache.ratis.statemachine.SnapshotRetentionPolicy;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.util.FileUtils;
import org.apache.ratis.util.MD5FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * A group's one snapshot on disk. Any thread may call this.
 *
 * <p>Ratis's own storage keeps an MD5 file beside each snapshot, and starts with no snapshot at all
 * if that file is damaged. Here the snapshot checks itself, and the MD5 by which a follower checks
 * its copy is worked out when the file is written or loaded.
 */
final class SnapshotFiles implements StateMachineStorage {
  private static final String DIRECTORY = RaftStorageDirectory.STATE_MACHINE_DIR_NAME;

  /** Where a seeded group's log begins. Ratis takes term 0 at index 0 to mean no position. */
  private static final TermIndex SEED = TermIndex.valueOf(0, 1);

  private volatile Path directory = Path.of(DIRECTORY);
  private volatile @Nullable SingleFileSnapshotInfo latest;

  /** Whether Ratis is replacing the directory by one with the leader's snapshot. */
  private boolean replacing;

  static void seed(Path groupDirectory, Path snapshot) throws IOException {
    Snapshots.verify(snapshot);
    Path directory = Files.createDirectories(groupDirectory.resolve(DIRECTORY));
    Files.copy(snapshot, unfinishedIn(directory));
    DiskFiles.publish(unfinishedIn(directory), fileAt(SEED, directory));
    // Ratis would format a group that has no record of its vote, and delete the snapshot.
    GroupFiles group = new GroupFiles(groupDirectory);
    Files.createDirectories(group.log());
    DiskFiles.replace(group.voteFile(), "term=0\nvotedFor=\n".getBytes(UTF_8));
    DiskFiles.sync(groupDirectory);
    DiskFiles.sync(groupDirectory.resolve(".."));
  }

  private static Path fileAt(TermIndex position, Path directory) {
    return directory.resolve(
        SimpleStateMachineStorage.getSnapshotFileName(position.getTerm(), position.getIndex()));
  }

  private static Path unfinishedIn(Path directory) {
    return directory.resolve("snapshot" + DiskFiles.UNFINISHED);
  }

  /** Clears up after an installation that a crash cut short. */
  @Override
  public void init(RaftStorage storage) throws IOException {
    directory = storage.getStorageDir().getStateMachineDir().toPath();
    for (Path sibling : DiskFiles.list(groupDirectory())) {
      // Ratis moves the old directory aside before it moves the new one in.
      if (String.valueOf(sibling.getFileName()).startsWith(DIRECTORY + DiskFiles.UNFINISHED)) {
        if (DiskFiles.list(directory).isEmpty()) {
          Files.move(sibling, directory, ATOMIC_MOVE);
        } else {
          FileUtils.deleteFully(sibling);
        }
      }
    }
    Files.createDirectories(directory);
    for (Path download : DiskFiles.list(downloads())) {
      FileUtils.deleteFully(download);
    }
  }

  /** Gives the newest snapshot's facts to the consumer. Returns its position, or null if none. */
  @Nullable TermIndex load(Consumer<Fact> consumer) throws IOException {
    DiskFiles.sync(directory);
    DiskFiles.sync(groupDirectory());
    Path file =
        DiskFiles.list(directory).stream()
            .filter(SnapshotFiles::isSnapshot)
            .max(Comparator.comparing(SnapshotFiles::positionOf))
            .orElse(null);
    if (file == null) {
      return null;
    }
    MessageDigest digest = MD5FileUtil.newMD5();
    try (InputStream stream = new DigestInputStream(Files.newInputStream(file), digest)) {
      stream.transferTo(OutputStream.nullOutputStream());
      Snapshots.read(file, consumer);
    } catch (IOException e) {
      throw new DamageException(e);
    }
    adopt(file, digest);
    return positionOf(file);
  }

  /** Writes a snapshot in place of the last. If it fails or is stopped, all is as it was. */
  Path save(List<Fact> facts, TermIndex position, BooleanSupplier stopped) throws IOException {
    Path unfinished = unfinishedIn(directory);
    Path file = fileAt(position, directory);
    MessageDigest digest = MD5FileUtil.newMD5();
    try {
      try (OutputStream stream =
          new DigestOutputStream(new GentleOutput(unfinished, stopped), digest)) {
        Snapshots.write(facts, stream);
      }
      synchronized (this) {
        SingleFileSnapshotInfo last = latest;
        if (replacing || (last != null && last.getIndex() >= position.getIndex())) {
          throw new IOException("the leader's snapshot has overtaken " + file);
        }
        DiskFiles.publish(unfinished, file);
        adopt(file, digest);
      }
      return file;
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /** Comes before Ratis moves a download into place and drops the log, and it syncs nothing. */
  synchronized void prepareToBeReplaced() throws IOException {
    for (Path download : DiskFiles.list(downloads())) {
      List<Path> files = DiskFiles.list(download);
      // Only a transfer that has arrived whole has an MD5 file.
      if (files.stream().anyMatch(file -> file.toString().endsWith(MD5FileUtil.MD5_SUFFIX))) {
        for (Path file : files) {
          DiskFiles.sync(file);
        }
        DiskFiles.sync(download);
      } else {
        FileUtils.deleteFully(download);
      }
    }
    replacing = true;
  }

  private synchronized void adopt(Path file, MessageDigest digest) throws IOException {
    latest =
        new SingleFileSnapshotInfo(
            new FileInfo(file, MD5Hash.newInstance(digest.digest())), positionOf(file));
    replacing = false;
    for (Path other : DiskFiles.list(directory)) {
      if (!other.equals(file)) {
        Files.deleteIfExists(other);
      }
    }
  }

  private Path downloads() {
    return directory.resolveSibling(RaftStorageDirectory.TMP_DIR_NAME);
  }

  private Path groupDirectory() {
    return requireNonNull(directory.getParent());
  }

  private static boolean isSnapshot(Path file) {
    return SimpleStateMachineStorage.SNAPSHOT_REGEX
        .matcher(String.valueOf(file.getFileName()))
        .matches();
  }

  private static TermIndex positionOf(Path file) {
    return SimpleStateMachineStorage.getTermIndexFromSnapshotFile(file.toFile());
  }

  @Override
  public @Nullable SingleFileSnapshotInfo getLatestSnapshot() {
    return latest;
  }

  @Override
  public void format() {}

  @Override
  public void cleanupOldSnapshots(SnapshotRetentionPolicy policy) {}
}
