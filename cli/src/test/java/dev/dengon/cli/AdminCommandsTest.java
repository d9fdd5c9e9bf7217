package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.wire.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdminCommandsTest extends ShellTestBase {
  @Test
  void statusTellsWhyAJoinIsStuckAndWhoHoldsWhat() throws Exception {
    space.writeAll(List.of(Tuple.of("order", 1), Tuple.of("payment", "1"), Tuple.of("busy")));
    try (Claim _ = space.claim(Template.of("busy"));
        Running _ = start("work", "--also-take", "[\"payment\", 1]", "order", "_", "--", "true")) {
      eventually(() -> summary().waiters() == 1);
      assertThat(run("status").out())
          .contains("2 available, 1 held", "1  (\"order\", int)")
          .contains("take (\"order\", _)\n", "take (\"payment\", 1)  <- lacking")
          .contains("near miss (\"payment\", \"1\")", "attempt 1", "took (\"busy\")");
      Map<?, ?> status = (Map<?, ?>) Json.parseValue(run("status", "--json").out());
      assertThat(Match.has("summary", Match.has("held", 1)).matches(status)).isTrue();
      assertThat(Json.format(status.get("waiting")))
          .contains("\"lacking\":true,\"near_misses\":[{");
    }
  }

  @Test
  void spacesAreListedAndDropped() {
    run("write", "--url", server.url("other"), "a").lines();
    assertThat(run("spaces").lines()).anyMatch(line -> line.matches("other +1 .*"));
    assertThat(run("spaces", "--json").out()).contains("{\"name\":\"other\",\"available\":1,");
    run("drop", "other").lines();
    assertThat(run("spaces").out()).doesNotContain("other");
    run("drop", "other").failedWith(1, "no space \"other\"");
  }

  @Test
  void deadLettersAreListedRetriedAndPurged() throws Exception {
    for (int job = 1; job <= 2; job++) {
      space.write(Tuple.of("job", job));
      space
          .claim(List.of(Input.take(Template.all())), ClaimOptions.DEFAULT.withAttempts(1))
          .fail("no\nluck", Duration.ZERO);
    }
    assertThat(run("dead").lines()).hasSize(2);
    assertThat(run("dead", "list", "job", "2").out())
        .contains("\"tuple\":[\"job\",2],\"attempts\":1,\"error\":\"no\\nluck\",\"died_at\":\"");
    assertThat(run("dead", "job", "purge").lines()).isEmpty();
    assertThat(run("dead", "retry", "job", "1").err()).contains("put back 1 dead letter");
    assertThat(run("dead", "purge").err()).contains("purged 1 dead letter");
    assertThat(stored()).containsExactly(Tuple.of("job", 1));
  }

  @Test
  void serveSaysWhereItListensAndAppliesItsLimits() {
    try (Running serve =
        start("serve", "--listen", "127.0.0.1:0", "--memory", "--limit", "fields=2")) {
      eventually(() -> serve.out.toString(UTF_8).endsWith("\n"));
      String url = serve.out.toString(UTF_8).strip().replace("ready ", "");
      run("write", "--url", url, "1", "2").lines();
      run("write", "--url", url, "1", "2", "3").failedWith(3, "fields=2");
      Result result = serve.stop();
      assertThat(result.status()).isZero();
      assertThat(result.err()).contains("in memory");
      run("count", "--url", url).failedWith(3, "dengon serve");
    }
  }

  @Test
  void serveExplainsWhatItCannotDo() {
    run("serve", "--listen", "127.0.0.1:0", "--data", "d", "--memory").failedWith(2, "not both");
    run("serve", "--listen", "127.0.0.1:0", "--limit", "colour=1").failedWith(2, "unknown limit");
    String taken = "127.0.0.1:" + server.address().getPort();
    run("serve", "--memory", "--listen", taken).failedWith(3, taken);
  }
}
