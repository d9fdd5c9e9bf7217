package dev.dengon.raft;

import static dev.dengon.Match.any;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.dengon.DengonException;
import dev.dengon.Space;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.spi.Clock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
  private static final Template JOB = Template.of("job", any());
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir Path directory;

  @Test
  void theRoomLeavesTheReserveBesideTwoSnapshotsAndALog() {
    long mebibyte = 1 << 20;
    assertThat(new DiskRoom(140 * mebibyte, 0, 0, 1).bytes(0)).isEqualTo(40 * mebibyte);
    assertThat(new DiskRoom(80 * mebibyte, 20 * mebibyte, 40 * mebibyte, 1).bytes(40 * mebibyte))
        .as("what the node itself has written takes nothing away")
        .isEqualTo(40 * mebibyte);
    assertThat(new DiskRoom(100 * mebibyte, 0, 0, 3).bytes(0)).isZero();
    assertThat(new DiskRoom(mebibyte, 900 * mebibyte, 0, 1).bytes(0))
        .as("a log cannot go without room for a snapshot")
        .isZero();
  }

  @Test
  void aNearlyFullDiskRefusesGrowthServesTakesAndRecovers() throws Exception {
    try (FileSpaces spaces = Directories.open(directory, Clock.system());
        Space space = spaces.open("default")) {
      space.write(Tuple.of("job", 0));
      spaces.node.directory.gauge = () -> 1 << 20;
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> space.write(Tuple.of("more")))
                      .isInstanceOf(SpaceFullException.class)
                      .hasMessageContaining("the disk of " + directory + " is nearly full"));
      assertThat(space.tryTake(JOB)).contains(Tuple.of("job", 0));
      spaces.node.directory.gauge = () -> 1L << 40;
      await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() -> space.write(Tuple.of("job", 1)));
    }
  }

  /** A limit on the size of files makes the system refuse a write, as a full disk does. */
  @Test
  void aWriteThatTheSystemRefusesStopsTheNodeAndLosesNothing() throws Exception {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 12288; exec \"$@\"", "sh"));
    command.addAll(Directories.java(Filler.class, directory));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines;
    try {
      lines = process.inputReader().lines().toList();
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(lines).hasSize(2);
    assertThat(lines.getFirst()).contains("cannot write to " + directory, "acknowledged is kept");
    long acknowledged = Long.parseLong(lines.getLast());
    try (Space space = Space.open("file:" + directory)) {
      assertThat(space.count(JOB)).isPositive().isBetween(acknowledged, acknowledged + 1);
      space.write(Tuple.of("job", 0));
    }
  }

  /** Writes until it cannot, and ends without closing, which must not keep the JVM alive. */
  static final class Filler {
    private Filler() {}

    static void main(String[] args) {
      Space space = Space.open("file:" + args[0]);
      int acknowledged = 0;
      try {
        for (; acknowledged < 100; acknowledged++) {
          space.write(Tuple.of("job", "x".repeat(200_000)));
        }
      } catch (DengonException e) {
        System.out.println(e.getMessage());
      }
      System.out.println(acknowledged);
    }
  }
}
