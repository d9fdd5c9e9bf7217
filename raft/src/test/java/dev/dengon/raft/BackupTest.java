package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  @TempDir static Path shared;
  @TempDir Path root;

  private static Path backup;

  @BeforeAll
  static void backUpThreeGroups() throws Exception {
    Path data = shared.resolve("data");
    backup = shared.resolve("backup");
    RaftNode.open(NodeOptions.of(data).withGroups(3)).close();
    try (FileSpaces spaces = Directories.open(data, new StillClock())) {
      Scene.set(spaces, () -> {});
      Backups.save(file -> spaces.node.backUp(Files.newOutputStream(file)), backup);
    }
  }

  @Test
  void everythingSurvivesABackup() throws Exception {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
        .isEqualTo("rw-------");
    Backups.restore(backup, root);
    Scene.check(root);
    try (FileSpaces again = Directories.open(root, new StillClock())) {
      assertThat(again.node.machines()).hasSize(3);
      assertThat(Scene.has(again.open("default"), "delayed")).isTrue();
    }
  }

  @Test
  void aDirectoryThatIsNotEmptyIsRefused() throws IOException {
    Path notes = Files.writeString(root.resolve("notes"), "mine");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Backups.restore(backup, root))
        .withMessageContaining(root + " is not an empty directory");
    assertThat(DiskFiles.list(root)).containsExactly(notes);
  }

  @Test
  void aBackupCutShortIsRefused() throws IOException {
    byte[] bytes = Files.readAllBytes(backup);
    for (int kept = bytes.length - 1; kept >= 0; kept -= 7) {
      Path file = Files.write(root.resolve("cut"), Arrays.copyOf(bytes, kept));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Backups.restore(file, root.resolve("data")))
          .withMessageContaining(file + " is not a whole Dengon backup");
    }
    assertThat(root.resolve("data")).doesNotExist();
  }

  @Test
  void aFlippedBitIsRefusedUnlessItSparesTheSnapshots() throws IOException {
    byte[] bytes = Files.readAllBytes(backup);
    Backups.restore(backup, root.resolve("whole"));
    for (int i = 0; i < bytes.length; i += 23) {
      byte[] flipped = bytes.clone();
      flipped[i] ^= (byte) (1 << (i % 8));
      Path data = root.resolve("data" + i);
      try {
        Backups.restore(Files.write(root.resolve("flipped"), flipped), data);
        assertThat(snapshotsIn(data)).isEqualTo(snapshotsIn(root.resolve("whole")));
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageContaining("is not a whole Dengon backup");
        assertThat(data).doesNotExist();
      }
    }
  }

  private static byte[] snapshotsIn(Path data) throws IOException {
    var all = new java.io.ByteArrayOutputStream();
    for (GroupFiles group : GroupFiles.in(data)) {
      Files.copy(group.snapshotFiles().getFirst(), all);
    }
    return all.toByteArray();
  }

  @Test
  void aBackupThatFailsLeavesTheLastOne() throws IOException {
    Path last = Files.copy(backup, root.resolve("last"));
    assertThatThrownBy(() -> Backups.save(file -> Files.writeString(file, "half"), last))
        .hasMessageContaining("is not a whole Dengon backup");
    assertThat(DiskFiles.list(root)).containsExactly(last);
    assertThat(last).hasSameBinaryContentAs(backup);
  }
}
