package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.Limits;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest extends ShellTestBase {
  @TempDir Path folder;

  private static String numbered(int from, int to) {
    return IntStream.rangeClosed(from, to)
        .mapToObj(n -> "[\"line\"," + n + "]\n")
        .collect(Collectors.joining());
  }

  @Test
  void aDumpLoadsIntoTheSameDump() throws Exception {
    String lines =
        """
        ["伝言",1.0,{"$bytes":"AP8="},{"$map":[[1,{"$float":"NaN"}]]}]
        {"tuple":["urgent"],"priority":9}
        []
        """
            + numbered(1, 10_000);
    assertThat(pipe(lines, "load", "-").err()).isEqualTo("loaded 10003 tuples\n");
    try (Claim _ = space.claim(Template.of("urgent"))) {
      assertThat(run("dump").out()).isEqualTo(lines);
    }
  }

  @Test
  void timesSurviveADumpAndEphemeralTuplesAreLeftOut() {
    Duration hour = Duration.ofHours(1);
    space.write(
        Tuple.of("later"), WriteOptions.DEFAULT.withDelay(hour).withTtl(hour.multipliedBy(2)));
    space.write(Tuple.of("here"), WriteOptions.DEFAULT.asEphemeral());
    String dump = run("dump").out();
    space.clear(Template.all());
    assertThat(pipe(dump, "load", "-").err()).contains("loaded 1 tuple, skipped 1 ephemeral");
    WriteOptions options = space.admin().dump().getFirst().options();
    assertThat(options.delay()).isBetween(hour.minusMinutes(5), hour);
    assertThat(options.ttl()).isBetween(hour, hour.multipliedBy(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1]\r\n[2]\r\n",
        "[1]\r[2]",
        "\ufeff[1]\n\n \t\n [2] \n\n",
        "{\"tuples\":[[1],[2]]}"
      })
  void aFileAsEditorsSaveItLoadsLikeACleanOne(String text) throws Exception {
    run("load", Files.writeString(folder.resolve("in"), text).toString()).lines();
    assertThat(stored()).containsExactly(Tuple.of(1), Tuple.of(2));
  }

  @Test
  void aBadLineStopsTheLoadWhichCanGoOnFromThere() {
    String head = numbered(1, 7000).replace("\n", "\r\n");
    pipe(head + "[oops\n" + numbered(7002, 7005), "load", "-")
        .failedWith(2, "line 7001: not JSON", "loaded 7000 tuples", "--from-line 7001");
    assertThat(stored()).hasSize(7000);
    pipe(head + numbered(7001, 7005), "load", "--from-line", "7001", "-").lines();
    assertThat(run("dump").out()).isEqualTo(numbered(1, 7005));
  }

  @Test
  void aLineThatTheServerRefusesIsFoundWithinItsBatch() throws Exception {
    serve(Limits.DEFAULT.with("fields", "2"));
    pipe(numbered(1, 36) + "[1,2,3]\n" + numbered(38, 99), "load", "-")
        .failedWith(3, "line 37: ", "fields=2", "loaded 36 tuples", "--from-line 37");
    assertThat(run("dump").out()).isEqualTo(numbered(1, 36));
  }

  @Test
  void withWaitAFileLargerThanTheServerFlowsThrough() throws Exception {
    serve(Limits.DEFAULT.with("memory", "16k"));
    Path file = Files.writeString(folder.resolve("in"), numbered(1, 300));
    Running load = start("load", "--wait", "1m", file.toString());
    for (int n = 1; n <= 300; n++) {
      assertThat(space.take(Template.all())).isEqualTo(Tuple.of("line", n));
    }
    assertThat(load.result().err()).contains("loaded 300 tuples");
  }

  @Test
  void whatCannotBeReadIsNamed() throws Exception {
    Path latin =
        Files.writeString(folder.resolve("in"), "[1]\n[\"café\"]\n", StandardCharsets.ISO_8859_1);
    run("load", latin.toString()).failedWith(2, "line 2: not UTF-8", "loaded 1 tuple");
    run("load", folder.resolve("absent").toString()).failedWith(2, "cannot read", "absent");
    pipe("[1234567]", "load", "--max-line-bytes", "8", "-")
        .failedWith(2, "line 1: longer", "nothing was loaded");
  }

  @Test
  void prettyPrintedJsonIsNotMistakenForOneTuple() {
    pipe("[\n  [1],\n  [2]\n]\n", "load", "-")
        .failedWith(2, "line 1", "on one line", "nothing was loaded");
  }

  @Test
  void aServerThatGoesAwayLeavesAnAccountOfWhatWasLoaded() throws Exception {
    PipedOutputStream producer = new PipedOutputStream();
    Running load =
        start(
            new PipedInputStream(producer),
            false,
            "load",
            "--url",
            url() + "?reconnect=100ms",
            "-");
    producer.write("[1]\n".getBytes(UTF_8));
    producer.flush();
    space.read(Template.all());
    server.close();
    producer.write("[2]\n".getBytes(UTF_8));
    producer.close();
    load.result().failedWith(3, "loaded 1 tuple from before line 2");
  }

  @Test
  void ifAbsentSeesTheLinesBeforeIt() {
    assertThat(pipe("[1]\n{\"tuple\":[1],\"if_absent\":true}\n", "load", "-").err())
        .contains("loaded 1 tuple, skipped 1 already present");
  }

  @Test
  void aSlowProducersTuplesArriveAsTheyCome() throws Exception {
    PipedOutputStream producer = new PipedOutputStream();
    Running load = start(new PipedInputStream(producer), false, "load", "-");
    producer.write("[1]\n".getBytes(UTF_8));
    producer.flush();
    assertThat(space.take(Template.all())).isEqualTo(Tuple.of(1));
    producer.close();
    assertThat(load.result().status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theBarShowsOnlyOnATerminalAndOnlyOnceTheLoadIsLong(boolean terminal) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(
            InputStream.nullInputStream(),
            new Printer(err),
            new PrintStream(err, true, UTF_8),
            Map.of(),
            terminal,
            (_, _) -> {});
    AtomicLong nanos = new AtomicLong();
    try (Progress progress = new Progress(shell, 4096, nanos::get)) {
      progress.show(1024, 10);
      nanos.set(1_000_000_000);
      progress.show(2048, 20);
    }
    assertThat(err.toString(UTF_8))
        .isEqualTo(
            terminal
                ? "\r[###############---------------]  50%  20 tuples, 2.0 KiB\033[K\r\033[K"
                : "");
  }
}
