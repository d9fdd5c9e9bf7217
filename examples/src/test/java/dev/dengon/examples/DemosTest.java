package dev.dengon.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DemosTest {
  private static final Set<String> TIMED = Set.of("task-bag", "fork-join");

  private final Printed printed = new Printed();

  static Stream<String> untimed() {
    return Demos.IN_ANY_SPACE.stream().map(Demos.Demo::name).filter(name -> !TIMED.contains(name));
  }

  @ParameterizedTest
  @MethodSource("untimed")
  void isRightInMemory(String name) {
    assertThat(printed.run(name)).as(printed::err).isZero();
    assertThat(printed.out()).anyMatch(line -> line.startsWith("ok: "));
  }

  @ParameterizedTest
  @MethodSource("untimed")
  void isRightOnAServer(String name) throws Exception {
    Report report = printed.report();
    try (Server server = Server.start(ServerOptions.anyPort());
        Space space = Space.open(server.url(name))) {
      Demos.find(name).example().run(space, report);
    }

    assertThat(report.isRight()).as(printed::err).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"task-bag, primes below 2000000: 148933", "fork-join, Collatz steps"})
  void aTimedDemoIsRightAndPrintsItsSpeedUp(String name, String result) {
    assertThat(printed.run(name)).as(printed::err).isZero();
    assertThat(printed.out().get(0)).startsWith(result);
    assertThat(printed.out().get(1)).containsPattern("speed-up \\d+\\.\\d\\d$");
  }

  @Test
  void oneWrongResultFailsADemo() {
    Report report = printed.report();
    report.check("the sum", 1, 2);
    report.check("the product", 3, 3);

    assertThat(report.isRight()).isFalse();
    assertThat(printed.err()).contains("WRONG: the sum");
  }

  @Test
  void badInputIsNamed() {
    assertThatThrownBy(() -> printed.run("stak"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("stak", "wordcount", "stack");
    assertThatThrownBy(() -> printed.run("stack", "5"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("takes no arguments");
  }
}
