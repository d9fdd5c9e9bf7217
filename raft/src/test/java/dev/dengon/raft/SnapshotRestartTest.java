package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.awaitility.Awaitility.await;

import dev.dengon.Claim;
import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.spi.Clock;
import dev.dengon.wire.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.ratis.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Snapshots on a real node that stands alone. */
class SnapshotRestartTest {
  private static final Template NUMBERS = Template.of("n", Match.rest());

  @TempDir Path directory;

  @Test
  void aRestartAddsTheRestOfTheLogToTheSnapshot() throws Exception {
    try (FileSpaces spaces = open()) {
      Space space = spaces.open("s");
      space.writeAll(List.of(Tuple.of("n", 1), Tuple.of("n", 2), Tuple.of("n", 3)));
      Claim claim = space.claim(NUMBERS);
      Snapshots.verify(snapshot(spaces));
      claim.write(Tuple.of("n", 4));
      claim.commit();
      space.take(NUMBERS);
    }
    assertThat(numbers()).containsExactly(Tuple.of("n", 3), Tuple.of("n", 4));
  }

  @Test
  void churnLeavesOneSnapshotAndAShortLogWithoutWhichNothingStarts() throws Exception {
    GroupFiles group;
    try (FileSpaces spaces = open()) {
      Space space = spaces.open("s");
      space.write(Tuple.of("n", 1));
      Path first = snapshot(spaces);
      group = new GroupFiles(first.getParent().getParent());
      // Each is longer than a log entry may be, so goes in pieces.
      for (int i = 0; i < 12; i++) {
        space.replace(Template.of("large", Match.rest()), Tuple.of("large", i, new byte[4 << 20]));
      }
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !Files.exists(first) && sizeOf(group.log()) < 36 << 20);
      space.write(Tuple.of("n", 2));
    }
    try (FileSpaces spaces = open()) {
      assertThat(spaces.open("s").readAll(NUMBERS)).hasSize(2);
      assertThat(spaces.open("s").count(Template.of("large", 11, Match.any()))).isOne();
    }

    assertThat(DiskFiles.list(group.snapshots())).hasSize(1);
    Files.delete(DiskFiles.list(group.snapshots()).getFirst());
    assertThatException()
        .isThrownBy(this::open)
        .withMessageContaining(group.directory().toString());
  }

  @Test
  void aDamagedSnapshotIsRefusedByName() throws IOException {
    Path file = snapshotOfOneNumber();
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    assertThatException().isThrownBy(this::open).withMessageContaining(file + " is damaged");
  }

  @Test
  void aFailedSnapshotLeavesNothingBehindAndLosesNothing() throws IOException {
    try (FileSpaces spaces = open()) {
      Path first = snapshot(spaces);
      spaces.open("s").write(Tuple.of("n", 1));
      // Nothing can be written where a directory stands.
      Files.createDirectory(first.resolveSibling("snapshot" + DiskFiles.UNFINISHED));
      assertThatException()
          .isThrownBy(() -> snapshot(spaces))
          .isInstanceOf(CompletionException.class)
          .withCauseInstanceOf(IOException.class);
      assertThat(DiskFiles.list(first.getParent())).containsExactly(first);
      spaces.open("s").write(Tuple.of("n", 2));
    }
    assertThat(numbers()).containsExactly(Tuple.of("n", 1), Tuple.of("n", 2));
  }

  @Test
  void whatACrashLeftHalfDoneIsClearedUp() throws IOException {
    Path file = snapshotOfOneNumber();
    Path snapshots = file.getParent();
    Files.writeString(snapshots.resolve("snapshot" + DiskFiles.UNFINISHED), "half");
    Path download = Files.createDirectories(snapshots.resolveSibling("tmp/snapshot-1"));
    Files.writeString(download.resolve("snapshot.9_99"), "half");
    Path movedAside = Files.move(snapshots, snapshots.resolveSibling("sm.tmp20270102_120000_000"));

    assertThat(numbers()).containsExactly(Tuple.of("n", 1));
    assertThat(DiskFiles.list(snapshots)).containsExactly(file);
    assertThat(download).doesNotExist();
    assertThat(movedAside).doesNotExist();
  }

  @Test
  void aSnapshotSeedsANewGroup(@TempDir Path elsewhere) throws IOException {
    Path file = snapshotOfOneNumber();
    Path group = file.getParent().getParent();
    Path copy = Files.copy(file, elsewhere.resolve("copy"));
    FileUtils.deleteFully(group);
    Files.delete(new GroupFiles(group).mark());
    SpaceMachine.seed(group, copy);

    try (FileSpaces spaces = open()) {
      spaces.open("s").write(Tuple.of("n", 2));
    }
    assertThat(numbers()).containsExactly(Tuple.of("n", 1), Tuple.of("n", 2));
  }

  private Path snapshotOfOneNumber() throws IOException {
    try (FileSpaces spaces = open()) {
      spaces.open("s").write(Tuple.of("n", 1));
      return snapshot(spaces);
    }
  }

  private List<Tuple> numbers() throws IOException {
    try (FileSpaces spaces = open()) {
      return spaces.open("s").readAll(NUMBERS);
    }
  }

  private FileSpaces open() throws IOException {
    return FileSpaces.open(directory, Limits.DEFAULT, Clock.system());
  }

  private static Path snapshot(FileSpaces spaces) {
    return spaces.node.machines().getFirst().snapshotNow().join();
  }

  private static long sizeOf(Path directory) throws IOException {
    return DiskFiles.list(directory).stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
