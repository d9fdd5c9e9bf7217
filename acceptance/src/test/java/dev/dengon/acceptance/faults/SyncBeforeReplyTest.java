package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.acceptance.faults.BrokenServer.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A killed process leaves the system's cache intact, so only its system calls can show this. */
@EnabledOnOs(OS.LINUX)
class SyncBeforeReplyTest {
  private static final int WRITES = 30;

  @TempDir Path directory;

  @BeforeEach
  void requireStrace() {
    Programs.require("strace");
  }

  @Test
  void aWriteIsSyncedBeforeItIsAcknowledged() throws Exception {
    assertThat(syncedBeforeReply(Launch.DENGON)).hasSize(WRITES).containsOnly(true);
  }

  @Test
  void aServerThatSyncsLateIsCaught() throws Exception {
    assertThat(syncedBeforeReply(Launch.of(Flaw.ACKNOWLEDGES_BEFORE_SYNCING))).contains(false);
  }

  private List<Boolean> syncedBeforeReply(Launch launch) throws IOException {
    Path file = directory.resolve("trace");
    List<String> markers = IntStream.range(0, WRITES).mapToObj(i -> "marker-" + i + ".").toList();
    try (Deployment server = new Deployment(directory, launch.under(Trace.command(file)), 1)) {
      server.start();
      // With this lease no ping comes between the writes, and so no reply to one.
      try (Space space = Space.open(server.url("default") + "?lease=1h")) {
        markers.forEach(marker -> space.write(Tuple.of(marker)));
      }
    }
    Trace trace = new Trace(Files.readAllLines(file));
    return markers.stream().map(marker -> isSyncedBeforeReply(marker, trace)).toList();
  }

  private static boolean isSyncedBeforeReply(String marker, Trace trace) {
    Trace.Call request =
        trace
            .first(-1, call -> call.is("read") && call.file().startsWith("TCP") && call.has(marker))
            .orElseThrow();
    Trace.Call reply =
        trace
            .first(request.end(), call -> call.is("write") && call.file().equals(request.file()))
            .orElseThrow();
    return trace
        .first(
            request.end(),
            call -> call.is("write") && call.file().contains("/log_") && call.has(marker))
        .flatMap(
            logged ->
                trace.first(
                    logged.end(), call -> call.is("sync") && call.file().equals(logged.file())))
        .filter(sync -> sync.text().contains("= 0") && sync.end() < reply.start())
        .isPresent();
  }
}
