package dev.dengon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.DeadLetter;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.wire.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkTest extends ShellTestBase {
  private static final Template DONE = Template.of("done", Match.rest());

  @TempDir Path folder;

  private Running work(String options, String script) {
    Stream<String> words = Stream.of(("work " + options + " job _ --").split(" +", -1));
    return start(
        Stream.concat(words, Stream.of("sh", "-c", script, folder.toString()))
            .toArray(String[]::new));
  }

  private DeadLetter deadLetter() {
    eventually(() -> summary().dead() > 0);
    return space.admin().deadLetters(Template.all()).getFirst();
  }

  @Test
  void theTupleArrivesAsTextAndWhatIsPrintedIsCommitted() throws Exception {
    String text = "$(exit 1); 'é' `x` " + "y".repeat(300_000);
    space.write(Tuple.of("job", text));
    try (Running _ =
        work("", "sed s/job/done/; echo; echo '{\"tuple\": [\"more\"], \"priority\": 1}'")) {
      space.read(DONE);
      assertThat(stored()).containsExactly(Tuple.of("more"), Tuple.of("done", text));
    }
  }

  @Test
  void aFailingCommandCommitsNothingAndEndsAsADeadLetter() {
    space.write(Tuple.of("job", 1));
    try (Running work =
        work(
            "--attempts 2 --backoff 1ms",
            "echo '[\"done\"]'; echo try $DENGON_ATTEMPT >&2; exit 7")) {
      DeadLetter dead = deadLetter();
      assertThat(dead.attempts()).isEqualTo(2);
      assertThat(dead.error()).isEqualTo("the command exited with status 7: try 2");
      assertThat(work.stop().err()).contains("try 1\n", "attempt 2 of 2 at (\"job\", 1) failed");
      assertThat(stored()).isEmpty();
    }
  }

  @Test
  void aLineThatIsNotATupleFailsTheAttempt() {
    space.write(Tuple.of("job", 1));
    try (Running _ = work("--attempts 1", "echo '[\"done\"]'; echo finished")) {
      assertThat(deadLetter().error()).contains("not a tuple", "line 2");
      assertThat(stored()).isEmpty();
    }
  }

  @Test
  void aJoinGivesALineForEachInput() throws Exception {
    space.writeAll(List.of(Tuple.of("job", 1), Tuple.of("pay", 2), Tuple.of("rate", 3)));
    try (Running _ =
        work(
            "--also-read [\"rate\",null] --also-take [\"pay\",null]",
            "read a; read b; read c; echo \"[\\\"done\\\", $a, $b, $c, $DENGON_FENCE]\"")) {
      Tuple done = space.take(DONE);
      assertThat(Json.format(done))
          .matches("\\Q[\"done\",[\"job\",1],[\"pay\",2],[\"rate\",3],\\E\\d+]");
      assertThat(stored()).containsExactly(Tuple.of("rate", 3));
    }
  }

  @Test
  void jobsRunSideBySide() throws Exception {
    space.writeAll(List.of(Tuple.of("job", 1), Tuple.of("job", 2)));
    try (Running _ =
        work(
            "--concurrency 2",
            "cd \"$0\"; : >$$; until set -- *; [ $# = 2 ]; do sleep 0.02; done; sed s/job/done/")) {
      eventually(() -> space.count(DONE) == 2);
    }
  }

  @Test
  void losingTheClaimEndsTheCommandAndItsChildren() throws Exception {
    space.write(Tuple.of("job", 1));
    Path pid = folder.resolve("pid");
    try (Running _ =
        work("--attempts 1 --deadline 2s", "trap '' TERM; sleep 600 & echo $! >\"$0/pid\"; wait")) {
      assertThat(deadLetter().error()).contains("deadline");
    }
    long sleeper = Long.parseLong(Files.readString(pid).strip());
    // A process that has died but not been reaped has no command.
    eventually(() -> ProcessHandle.of(sleeper).flatMap(p -> p.info().command()).isEmpty());
  }

  @Test
  void aCommandThatCannotRunIsRefusedBeforeAnyJobIsClaimed() {
    space.write(Tuple.of("job", 1));
    run("work", "job", "_", "--", "no-such-program").failedWith(2, "not on the PATH");
    run("work", "job", "_", "cat").failedWith(2, "then --");
    run("work", "--", "cat").failedWith(2, "needs a template");
    assertThat(stored()).hasSize(1);
  }
}
