package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  @TempDir Path root;

  @Test
  void aNewDirectoryIsPrivateAndKeepsItsProperties() throws IOException {
    Path data = root.resolve("a/b");
    try (DataDirectory directory = DataDirectory.open(data)) {
      assertThat(directory.isNew()).isTrue();
      directory.setProperty("node", "伝言 checksum=\n");
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
        .isEqualTo("rwx------");
    try (DataDirectory directory = DataDirectory.open(data)) {
      assertThat(directory.property("node")).isEqualTo("伝言 checksum=\n");
      assertThat(directory.property("other")).isNull();
    }
  }

  @Test
  void someoneElsesDirectoryIsRefusedAndLeftAlone() throws IOException {
    Path notes = Files.writeString(root.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> DataDirectory.open(root))
        .hasMessageContaining(root + " is not empty and is not a Dengon data directory");
    assertThatThrownBy(() -> DataDirectory.open(notes)).hasMessage(notes + " is not a directory");
    assertThat(DiskFiles.list(root)).containsExactly(notes);
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Files.writeString(root.resolve("dengon.properties"), "format=2\n");
    assertThatThrownBy(() -> DataDirectory.open(root))
        .hasMessageContainingAll("dengon.properties", "format 2", "use a newer one");
  }

  @Test
  void aSecondOpenIsRefusedByAnyName() throws IOException {
    Path data = root.resolve("data");
    try (var _ = DataDirectory.open(data)) {
      Path link = Files.createSymbolicLink(root.resolve("link"), data);
      assertThatThrownBy(() -> DataDirectory.open(link)).hasMessageContaining("is in use");
    }
    DataDirectory.open(data).close();
  }
}
