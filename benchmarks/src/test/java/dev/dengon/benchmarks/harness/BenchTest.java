package dev.dengon.benchmarks.harness;

import static dev.dengon.benchmarks.harness.Target.speedAtLeast;
import static dev.dengon.benchmarks.harness.Target.timeAtMost;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BenchTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<String> turns = new ArrayList<>();

  @Test
  void sidesTakeTurnsAndTheMedianIsHeldAgainstTheFastestReference() throws Exception {
    var sides =
        List.of(
            side("a", 1, 300, 9000, 100), side("b", 1, 100, 100, 100), side("c", 1, 200, 200, 200));

    assertThat(bench().compare(speedAtLeast(2), sides)).isEqualTo(Verdict.MISSED);
    assertThat(String.join("", turns)).isEqualTo("abc".repeat(4));
    assertThat(printed.toString(UTF_8))
        .contains("1.500 x the speed of c; target at least 2.00: missed");
  }

  @Test
  void aTargetOnTimeInvertsTheRatio() throws Exception {
    var sides = List.of(side("a", 1, 100, 100, 100), side("b", 1, 250, 250, 250));

    assertThat(bench().compare(timeAtMost(3), sides)).isEqualTo(Verdict.MET);
    assertThat(printed.toString(UTF_8)).contains("2.500 x the time of b", "10,000,000 ns CPU each");
  }

  @Test
  void aSideThatIsLeftOutNeverStarts() throws Exception {
    var sides =
        List.of(
            side("a", 1, 1, 1, 1),
            new Side<Contender>(
                "b",
                () -> {
                  throw new AssertionError();
                }));

    assertThat(bench("--only", "dengon").compare(speedAtLeast(1), sides))
        .isEqualTo(Verdict.NOT_JUDGED);
  }

  @Test
  void aFigureIsJudgedExceptInAQuickRun() throws Exception {
    var sides = List.of(new Side<>("a", () -> 201.0), new Side<>("b", () -> 1.0));

    assertThat(bench().gauge(201, "bytes", sides)).isEqualTo(Verdict.MET);
    assertThat(bench().gauge(200, "bytes", sides)).isEqualTo(Verdict.MISSED);
    assertThat(bench("--quick").gauge(201, "bytes", sides)).isEqualTo(Verdict.NOT_JUDGED);
  }

  @Test
  void warmUpLastsWhileTheRateRisesOrTheCompilerWorks() {
    WarmUp warmUp = new WarmUp(SECOND);
    warmUp.record(100, SECOND, Duration.ZERO);
    warmUp.record(200, SECOND, Duration.ZERO);
    assertThat(warmUp.isOver()).isFalse();
    warmUp.record(200, SECOND, SECOND);
    assertThat(warmUp.isOver()).isFalse();
    warmUp.record(201, SECOND, Duration.ZERO);
    assertThat(warmUp.isOver()).isTrue();
  }

  /** Returns a bench with one window of warm-up and three that count. */
  private Bench bench(String... options) {
    Settings settings = new Settings();
    settings
        .parser()
        .parseArgs(
            Stream.concat(Stream.of("--warm-up=0s", "--windows=3"), Stream.of(options))
                .toArray(String[]::new));
    return new Bench(settings, new PrintStream(printed, true, UTF_8));
  }

  private Side<Contender> side(String label, int... rates) {
    var next = IntStream.of(rates).iterator();
    return new Side<>(
        label,
        () ->
            _ -> {
              turns.add(label);
              return new Sample(next.nextInt(), SECOND.toNanos(), SECOND.toNanos());
            });
  }
}
