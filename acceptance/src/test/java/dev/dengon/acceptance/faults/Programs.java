package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The system's tools. */
final class Programs {
  private Programs() {}

  static void run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as("%s: %s", List.of(command), output).isZero();
  }

  /** Skips the test unless the program is installed; with CI=true, fails it. */
  static void require(String program) {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    if ("true".equals(System.getenv("CI"))) {
      assertThat(installed).as(program + " is installed").isTrue();
    }
    assumeTrue(installed, program + " is not installed");
  }
}
