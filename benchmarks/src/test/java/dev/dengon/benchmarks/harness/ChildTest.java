package dev.dengon.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ChildTest {
  @Test
  void closingItsPipeEndsTheProgram() throws Exception {
    Child child = Child.start(List.of("sh", "-c", "echo up; exec sleep 600"));
    child.awaitLine("up", _ -> {});
    List<ProcessHandle> started = child.processes();

    child.stop();

    assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void aServerThatEndsEarlyIsQuotedWithItsArgumentsIntact() throws Exception {
    Child child = Child.start(List.of("echo", "no $HOME; *"));

    assertThatThrownBy(() -> child.awaitLine("ready", _ -> {})).hasMessageContaining("no $HOME; *");
  }
}
