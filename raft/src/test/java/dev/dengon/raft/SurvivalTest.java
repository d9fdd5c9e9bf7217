package dev.dengon.raft;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.UnreachableException;
import dev.dengon.WriteOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurvivalTest {
  @TempDir Path directory;

  @Test
  void everythingSurvivesInTheLog() throws Exception {
    try (FileSpaces spaces = Directories.open(directory, new StillClock())) {
      Scene.set(spaces, () -> {});
    }
    Scene.check(directory);
  }

  @Test
  void everythingSurvivesInASnapshot() throws Exception {
    try (FileSpaces spaces = Directories.open(directory, new StillClock())) {
      Scene.set(spaces, () -> {});
      Directories.snapshot(spaces);
    }
    Scene.check(directory);
  }

  @Test
  void everythingSurvivesAKilledProcessWhoseLockEndsWithIt() throws Exception {
    Process process =
        new ProcessBuilder(Directories.java(SceneMain.class, directory))
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(process.inputReader().readLine()).as("no warning comes first").isEqualTo("set");
      assertThatThrownBy(() -> Space.open("file:" + directory))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContaining(directory + " is in use by another process");
    } finally {
      process.destroyForcibly().waitFor();
    }
    Scene.check(directory);
  }

  @Test
  void theSampleOfFormatOneOpensWhole() throws Exception {
    Path sample = Path.of(getClass().getResource("/sample-format-1").toURI());
    Scene.check(Directories.copy(sample, directory));
  }

  @Test
  void aClockThatWentBackRevivesNothingAndStretchesNothing() throws Exception {
    StillClock before = new StillClock();
    try (FileSpaces spaces = Directories.open(directory, before);
        Space space = spaces.open("default")) {
      space.write(Tuple.of("expired"), WriteOptions.DEFAULT.withTtl(ofMinutes(1)));
      space.write(Tuple.of("due"), WriteOptions.DEFAULT.withDelay(ofMinutes(1)));
      space.write(Tuple.of("expiring"), WriteOptions.DEFAULT.withTtl(ofHours(1)));
      before.jump(ofMinutes(30));
    }
    StillClock after = new StillClock(ofDays(-400));
    try (FileSpaces spaces = Directories.open(directory, after);
        Space space = spaces.open("default")) {
      assertThat(Scene.has(space, "expired")).isFalse();
      assertThat(Scene.has(space, "due")).isTrue();
      after.jump(ofMinutes(29));
      assertThat(Scene.has(space, "expiring")).isTrue();
      after.jump(ofMinutes(2));
      assertThat(Scene.has(space, "expiring")).isFalse();
    }
  }

  @Test
  void aClockThatWentForwardEndsTimesButNoClaim() throws Exception {
    try (FileSpaces spaces = Directories.open(directory, new StillClock())) {
      Scene.set(spaces, () -> {});
    }
    try (FileSpaces spaces = Directories.open(directory, new StillClock(ofDays(400)));
        Space space = spaces.open("default")) {
      assertThat(Scene.has(space, "expiring")).isFalse();
      assertThat(Scene.has(space, "delayed")).isTrue();
      assertThat(Scene.has(space, "held")).isFalse();
      assertThat(Scene.has(space, "retried")).isTrue();
    }
  }
}
