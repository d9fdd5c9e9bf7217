package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.DengonException;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher script and real processes: signals, closed pipes and locales. */
class ProcessTest extends ShellTestBase {
  @TempDir static Path home;
  @TempDir Path folder;

  private final List<Process> started = new ArrayList<>();

  @BeforeAll
  static void installLauncher() throws Exception {
    Checkout.create(home);
  }

  @AfterEach
  void endProcesses() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  /** The script goes through a file, so that this JVM's own locale cannot touch it. */
  private Process shell(String script) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "script", ".sh"), script);
    ProcessBuilder builder = new ProcessBuilder("sh", file.toString()).directory(folder.toFile());
    builder.environment().put("DENGON_URL", url());
    builder
        .environment()
        .put("PATH", home.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    started.add(builder.start());
    return started.getLast();
  }

  private static Result result(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, err);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LC_ALL=C", "LANG=POSIX", "LC_ALL=de_DE.ISO-8859-1", "LANG=xx_XX.UTF-8"})
  void textSurvivesAnyLocaleAndTheCommandKeepsTheUsersEnvironment(String locale) throws Exception {
    Process work =
        shell(
            """
            unset LC_ALL LANG; export %s JDK=mine root=伝
            dengon write 仕事 'é🫖' && dengon read 仕事 _
            exec dengon work 仕事 _ -- sh -c 'read t; echo "[$t, \\"$0\\", \\"$(env | grep -E "^(LC_ALL|LANG|JDK|root|DENGON_USER.*)=" | LC_ALL=C sort | xargs)\\"]"' Ω
            """
                .formatted(locale));
    Tuple done = space.take(Template.of(List.class, Match.rest()));
    assertThat(done)
        .isEqualTo(Tuple.of(List.of("仕事", "é🫖"), "Ω", "JDK=mine " + locale + " root=伝"));
    work.toHandle().destroy();
    assertThat(result(work).lines()).containsExactly("[\"仕事\",\"é🫖\"]");
  }

  @Test
  void bytesThatAreNotUtf8AreRefusedAndNotMangled() throws Exception {
    result(shell("dengon write \"$(printf 'caf\\351')\"")).failedWith(2, "not UTF-8");
    assertThat(stored()).isEmpty();
  }

  @Test
  void aTakeThatCannotPrintLeavesItsTuple() throws Exception {
    Process take = shell("exec dengon take job");
    take.getInputStream().close();
    space.write(Tuple.of("job"));
    assertThat(take.waitFor()).isEqualTo(Exit.BROKEN_PIPE);
    result(shell("dengon take job >&-")).failedWith(3, "stays in the space");
    assertThat(space.claim(Template.all()).attempt()).isEqualTo(1);
  }

  @Test
  void aTakeThatIsStoppedTakesNothing() throws Exception {
    Process take = shell("exec dengon take job");
    eventually(() -> summary().waiters() == 1);
    take.toHandle().destroy();
    assertThat(result(take)).isEqualTo(new Result(143, "", ""));
    space.write(Tuple.of("job"));
    assertThat(stored()).hasSize(1);
  }

  @Test
  void aLoadThatIsStoppedSaysHowFarItGot() throws Exception {
    Process load = shell("exec dengon load -");
    load.getOutputStream().write("[1]\n".getBytes(UTF_8));
    load.getOutputStream().flush();
    space.read(Template.all());
    load.toHandle().destroy();
    result(load).failedWith(143, "loaded 1 tuple", "--from-line 2");
  }

  @Test
  void sigtermLetsTheRunningJobFinishAndStartsNoOther() throws Exception {
    space.write(Tuple.of("job", 1));
    Process work =
        shell(
            "exec dengon work --concurrency 2 job _ -- sh -c ': >began; until [ -f go ]; do sleep 0.02; done; sed s/job/done/'");
    eventually(() -> Files.exists(folder.resolve("began")) && summary().waiters() == 1);
    work.toHandle().destroy();
    eventually(() -> summary().waiters() == 0);
    space.write(Tuple.of("job", 2));
    Files.createFile(folder.resolve("go"));
    assertThat(result(work)).isEqualTo(new Result(0, "", ""));
    assertThat(stored()).containsExactlyInAnyOrder(Tuple.of("done", 1), Tuple.of("job", 2));
  }

  @Test
  void serveExitsCleanlyOnSigterm() throws Exception {
    Process serve = shell("exec dengon serve --listen 127.0.0.1:0");
    assertThat(serve.inputReader(UTF_8).readLine()).startsWith("ready dengon://127.0.0.1:");
    serve.toHandle().destroy();
    Result result = result(serve);
    assertThat(result.status()).isZero();
    assertThat(result.err().lines()).singleElement().asString().contains("dengon-data");
    assertThat(folder.resolve("dengon-data")).isNotEmptyDirectory();
  }

  @Test
  void aSingleServerKeepsItsMemoryOnlySpacesThroughAPause() throws Exception {
    Files.writeString(folder.resolve("config"), "memory-only = default");
    Process serve = shell("exec dengon serve --listen 127.0.0.1:0 --config config");
    String script =
        """
        export DENGON_URL=%1$s
        dengon write job >&2 && kill -STOP %2$d && sleep 3 && kill -CONT %2$d && dengon count job
        """
            .formatted(serve.inputReader(UTF_8).readLine().replace("ready ", ""), serve.pid());
    assertThat(result(shell(script)).lines()).containsExactly("1");
  }

  @Test
  void serveStopsWithoutComplaintWhileItStarts() throws Exception {
    Process serve =
        shell("dengon --version >/dev/null 2>&1; exec dengon serve --listen 127.0.0.1:0");
    eventually(() -> Files.exists(folder.resolve("dengon-data/lock")));
    serve.toHandle().destroy();
    Result result = result(serve);
    assertThat(result.status()).isIn(0, 143);
    assertThat(result.err()).doesNotContain("dengon:");
  }

  @Test
  void serveSaysWhyItsStorageFailed() throws Exception {
    Process serve =
        shell("dengon --version >&2; ulimit -f 12000; exec dengon serve --listen 127.0.0.1:0");
    String url = serve.inputReader(UTF_8).readLine().replace("ready ", "") + "?reconnect=100ms";
    Tuple large = Tuple.of(new Object[] {new byte[1 << 20]});
    try (Space durable = Space.open(url)) {
      assertThatThrownBy(() -> Collections.nCopies(32, large).forEach(durable::write))
          .isInstanceOf(DengonException.class);
    }
    result(serve).failedWith(3, "cannot write to", "dengon-data");
  }

  @Test
  void javaAddsTheLibrariesToTheUsersClassPath() throws Exception {
    Files.writeString(
        folder.resolve("Hello.java"),
        "class Hello { void main(String[] a) { IO.println(dev.dengon.Tuple.of((Object[]) a)); } }");
    String script =
        """
        "$JAVA_HOME/bin/javac" -cp "$(dengon classpath)" -d 'my classes' Hello.java
        dengon java -cp 'my classes' Hello -cp 'a b'
        """;
    assertThat(result(shell(script)).lines()).containsExactly("(\"-cp\", \"a b\")");
  }

  @Test
  void launchersThatStartTogetherRebuildOnceAndLeaveOldJarsAlone() throws Exception {
    String before = result(shell("dengon classpath")).out().strip();
    Checkout.changeSources(home);
    Process first = shell("dengon classpath");
    Process second = shell("dengon classpath");
    Result one = result(first);
    Result other = result(second);
    assertThat(one.lines()).hasSize(1).isEqualTo(other.lines()).doesNotContain(before);
    assertThat(one.err() + other.err()).containsOnlyOnce("Building");
    assertThat(before.split(File.pathSeparator, -1)).allMatch(jar -> Files.exists(Path.of(jar)));
  }
}
