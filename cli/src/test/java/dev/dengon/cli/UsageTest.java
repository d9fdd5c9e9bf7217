package dev.dengon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.examples.Demos;
import org.junit.jupiter.api.Test;

class UsageTest extends ShellTestBase {
  @Test
  void everyCommandHasHelpAndCompletion() {
    String overview = run("--help").out();
    String completion = run("completion").out();
    for (String name : Cli.fullParser().getSubcommands().keySet()) {
      assertThat(overview).contains("\n  " + name + " ");
      assertThat(completion).contains("_picocli_dengon_" + name);
      Result help = run(name, "--help");
      assertThat(help.lines()).anyMatch(line -> line.startsWith("Usage: dengon " + name));
      assertThat(help.err()).isEmpty();
    }
  }

  @Test
  void mistakesGetAShortMessage() {
    run().failedWith(2, "Usage: dengon");
    run("wirte", "a").failedWith(2, "unknown command \"wirte\"", "write");
    run("write").failedWith(2, "FIELD", "dengon write --help");
    run("take", "--timeuot", "1s", "a").failedWith(2, "--timeout");
    run("list", "--limit", "0").failedWith(2, "--limit is at least 1");
    run("count", "--url", "localhost").failedWith(2, "dengon://");
    run("completion", "fish").failedWith(2, "bash and zsh");
  }

  @Test
  void demoListsItsExamplesAndRefusesOthers() {
    assertThat(run("demo", "--help").out()).contains(Demos.descriptions().keySet());
    run("demo", "nonesuch").failedWith(2, "nonesuch");
  }
}
