package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A single server on a small file system of its own, which something else fills up. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  @TempDir Path directory;

  @Test
  void aDiskThatFillsUnderLoadLosesNothingAcknowledged() throws Exception {
    String disk = Files.createDirectory(directory.resolve("disk")).toString();
    Process mount =
        new ProcessBuilder("mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", disk).start();
    assumeTrue(mount.waitFor() == 0, "mounting a tmpfs needs root");
    try (Deployment server = new Deployment(directory, Launch.DENGON, 1);
        Workload workload = new Workload()) {
      Files.createSymbolicLink(
          directory.resolve("n1"), Files.createDirectory(Path.of(disk, "data")));
      server.start();
      workload.start(server::url, server.spaces(), new Random(1));
      workload.awaitEveryCaller();
      Node node = server.members().getFirst();

      Path filler = Path.of(disk, "filler");
      Patience.await(
          "the server to meet the end of the disk",
          () -> {
            fill(filler);
            return node.hasEnded();
          });
      assertThat(node.output()).contains("dengon: cannot write", "No space left");
      Files.delete(filler);
      node.start();
      server.awaitHealthy();
      workload.awaitEveryCaller();

      assertThat(workload.finish()).isEmpty();
    } finally {
      Programs.run("umount", disk);
    }
  }

  /** Takes all that is free, which the server may have added to since the last time. */
  private static void fill(Path filler) {
    try (OutputStream out =
        Files.newOutputStream(filler, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      byte[] block = new byte[1 << 16];
      while (true) {
        out.write(block);
      }
    } catch (IOException full) {
      assertThat(full).hasMessageContaining("No space left");
    }
  }
}
