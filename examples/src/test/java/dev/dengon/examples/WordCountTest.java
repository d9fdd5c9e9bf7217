package dev.dengon.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
  @TempDir Path directory;

  private final Printed printed = new Printed();

  @Test
  void countsATreeOfAwkwardFilesAndLeavesNoProcess() throws IOException {
    Path notes = Files.writeString(directory.resolve("my notes.txt"), "\uFEFFTea\r\n\r\n伝言 tea");
    Files.writeString(directory.resolve("one line"), "cup of tea ".repeat(300_000));
    Files.createFile(directory.resolve("empty"));
    Files.write(directory.resolve("image"), new byte[] {'t', 'e', 'a', 0});
    Files.write(directory.resolve("latin"), new byte[] {'t', 'h', (byte) 0xE9, ' '});
    Files.createSymbolicLink(directory.resolve("loop"), directory);
    Files.createSymbolicLink(directory.resolve("same notes"), notes);

    assertThat(printed.run("wordcount", directory, notes)).as(printed::err).isZero();
    assertThat(printed.out())
        .startsWith(
            "300002 tea",
            "300000 cup",
            "300000 of",
            "1 伝言",
            "900003 words, 4 distinct, in 3 files");
    assertThat(printed.err()).contains("image: binary", "latin: binary", "loop: a link");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void killedWorkersLoseNothing() throws Exception {
    Path file = Files.writeString(directory.resolve("text"), "tea pot ".repeat(500_000));
    try (Server server = Server.start(ServerOptions.anyPort());
        Space space = Space.open(server.url("words"));
        var workers = new WorkerProcesses(server.url("words"), 1, printed.report())) {
      workers.keepRunning();
      var killed =
          space
              .async()
              .read(WordCount.COUNTS)
              .thenApply(
                  counts -> ProcessHandle.of(counts.getLong(1)).orElseThrow().destroyForcibly());

      assertThat(new WordCount(space, workers).count(List.of(file)))
          .isEqualTo(Map.of("tea", 500_000L, "pot", 500_000L));
      assertThat(killed.get()).isTrue();
    }
  }

  @Test
  void byDefaultItReadsTheProjectWithoutItsBuildOutput() throws IOException {
    for (String name : List.of("src", "target", ".git")) {
      Files.writeString(Files.createDirectory(directory.resolve(name)).resolve("file"), name);
    }
    System.setProperty("dengon.home", directory.toString());
    try {
      assertThat(Corpus.read(List.of(), printed.report()).sequentialCounts())
          .containsOnlyKeys("src");
    } finally {
      System.clearProperty("dengon.home");
    }
  }

  @Test
  void inputWithNothingToCountIsRefusedWithItsCause() throws IOException {
    Path binary = Files.write(directory.resolve("binary"), new byte[1]);

    assertThatThrownBy(() -> printed.run("wordcount", directory.resolve("absent")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("absent: no such file or directory");
    assertThatThrownBy(() -> printed.run("wordcount", binary))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("no file of UTF-8 text");
  }
}
