package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Limits;
import dev.dengon.Tuple;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class TupleCommandsTest extends ShellTestBase {
  @Test
  void aFieldIsJsonIfItParsesAndOtherwiseAString() {
    run(
            "write",
            "a",
            "-5",
            "-1.5e3",
            "007",
            "\"42\"",
            "true",
            "null",
            "@pom.xml",
            "",
            "1 2",
            "${sys:user.home}",
            "_",
            "{\"k\": [1.0]}",
            "--",
            "-hello",
            "--ttl")
        .lines();
    assertThat(run("take", "a", "-5", "...").lines())
        .containsExactly(
            """
            ["a",-5,-1500.0,"007","42",true,null,"@pom.xml","","1 2","${sys:user.home}","_",\
            {"k":[1.0]},"-hello","--ttl"]""");
    assertThat(stored()).isEmpty();
  }

  @Test
  void aBadFieldIsNamedAndNothingIsWritten() {
    run("write", "a", "{oops").failedWith(2, "field 2", "not JSON");
    run("write", "99999999999999999999").failedWith(2, "field 1", "64-bit");
    run("write", "--ttl", "10", "a").failedWith(2, "--ttl", "give a unit");
    run("list", "{\"$foo\": 1}").failedWith(2, "unknown operator");
    assertThat(stored()).isEmpty();
  }

  @Test
  void listCountAndClearFollowTheTemplate() {
    run("write", "job", "1");
    run("write", "--priority", "5", "job", "2");
    run("write", "note");
    assertThat(run("list", "job", "_").lines()).containsExactly("[\"job\",2]", "[\"job\",1]");
    assertThat(run("list", "--limit", "1").lines()).containsExactly("[\"job\",2]");
    assertThat(run("read", "job", "{\"$lt\": 2}").lines()).containsExactly("[\"job\",1]");
    assertThat(run("count").lines()).containsExactly("3");
    assertThat(run("clear", "job", "...").err()).contains("removed 2 tuples");
    assertThat(stored()).containsExactly(Tuple.of("note"));
  }

  @Test
  void noMatchInTimeIsStatusOne() {
    assertThat(run("read", "--timeout", "0", "a")).isEqualTo(new Result(1, "", ""));
    assertThat(run("take", "--timeout", "20ms", "a")).isEqualTo(new Result(1, "", ""));
  }

  @Test
  void aLongWaitOnATerminalSaysWhatItWaitsForAndWhere() {
    Running take = start(InputStream.nullInputStream(), true, "take", "job", "_");
    eventually(() -> take.err.toString(UTF_8).contains("waiting for (\"job\", _) in " + url()));
    space.write(Tuple.of("job", 1));
    assertThat(take.result().lines()).containsExactly("[\"job\",1]");
  }

  @Test
  void ifAbsentWritesOnce() {
    assertThat(run("write", "--if-absent", "lock").status()).isZero();
    run("write", "--if-absent", "lock").failedWith(1, "not written");
    assertThat(stored()).hasSize(1);
  }

  @Test
  void theIdThatWritePrintsReschedulesRenewsAndCancels() {
    String id = run("write", "--delay", "1h", "job").err().strip().replace("id ", "");
    assertThat(stored()).isEmpty();
    run("reschedule", id, "0").lines();
    run("renew", id, "1h").lines();
    assertThat(stored()).containsExactly(Tuple.of("job"));
    assertThat(space.admin().dump().getFirst().options().ttl()).isNotNull();
    run("cancel", id).lines();
    run("cancel", id).failedWith(1, "tuple " + id);
    assertThat(stored()).isEmpty();
  }

  @Test
  void aFullServerRefusesUnlessTheWriteWaits() throws Exception {
    serve(Limits.DEFAULT.with("memory", "64k"));
    String large = "x".repeat(40_000);
    run("write", "first", large).lines();
    run("write", "second", large).failedWith(3, "memory");
    Running waiting = start("write", "--wait", "1m", "second", large);
    eventually(() -> !space.admin().status().waiting().isEmpty());
    run("take", "first", "_").lines();
    assertThat(waiting.result().status()).isZero();
    assertThat(run("count", "second", "_").lines()).containsExactly("1");
  }
}
