package dev.dengon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.raft.RaftNode;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandsTest extends ShellTestBase {
  @TempDir Path root;

  @Test
  void aBackupOfARunningServerIsRestored() throws Exception {
    String file = root.resolve("backup").toString();
    String restored = root.resolve("restored").toString();
    byte[] manyPieces = new byte[3 << 20];
    new Random(1).nextBytes(manyPieces);
    RaftNode node = RaftNode.open(root.resolve("data"));
    try (Server durable = Server.start(ServerOptions.anyPort(), node);
        Space shop = Space.open(durable.url("shop"))) {
      shop.write(Tuple.of("blob", manyPieces));
      assertThat(run("backup", file, "--url", durable.url("other")).lines()).isEmpty();
      shop.write(Tuple.of("blob", "too late"));
    }
    assertThat(run("restore", file, "--data", restored).lines()).isEmpty();
    run("restore", file, "--data", restored).failedWith(2, "is not an empty directory");
    try (Space shop = Space.open("file:" + restored + "?space=shop")) {
      assertThat(shop.readAll(Template.of("blob", Match.any())))
          .containsExactly(Tuple.of("blob", manyPieces));
    }
  }

  @Test
  void refusalsLeaveNoFile() {
    String file = root.resolve("backup").toString();
    run("backup", file).failedWith(3, "keeps its spaces in memory", "dengon dump");
    run("backup", root.toString()).failedWith(2, "is not a plain file");
    run("backup", root.resolve("a/b").toString()).failedWith(2, "there is no directory");
    run("restore", file, "--data", root.toString()).failedWith(2, "there is no file");
    assertThat(root).isEmptyDirectory();
  }
}
