package dev.dengon.raft;

import static dev.dengon.Match.any;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One of everything that must survive. The sample directory holds it, so it can only be added to.
 */
final class Scene {
  private static final WriteOptions PLAIN = WriteOptions.DEFAULT;
  private static final Tuple VALUES =
      Tuple.of(
          "values",
          null,
          true,
          -7,
          2.5,
          "伝言",
          new byte[] {1},
          Instant.EPOCH,
          List.of(1),
          Map.of("k", 2));

  private Scene() {}

  /** Leaves its clients open. The scene is half set when {@code halfway} runs. */
  static void set(FileSpaces spaces, Runnable halfway) throws InterruptedException {
    Space space = spaces.open("default");
    spaces.open("other").write(VALUES);
    space.writeAll(List.of(Tuple.of("line", "taken"), Tuple.of("line", "old")));
    space.write(Tuple.of("expiring"), PLAIN.withTtl(ofHours(1)));
    space.write(Tuple.of("delayed"), PLAIN.withDelay(ofHours(2)));
    space.write(Tuple.of("ephemeral"), PLAIN.asEphemeral());
    space.write(Tuple.of("lease", space.write(Tuple.of("leased")).id()));
    space.writeAll(List.of(Tuple.of("retried"), Tuple.of("dead"), Tuple.of("held")));
    claim(space, "retried", 0).fail("first", Duration.ZERO);
    claim(space, "dead", 1).fail("no good", Duration.ZERO);
    Claim open = claim(space, "held", 0);
    open.write(Tuple.of("uncommitted"));
    open.renew();
    var handedOut = space.async().take(Template.of("handed out"));
    var _ = space.async().take(Template.of("awaited"));
    space.count(Template.of("awaited"));

    halfway.run();

    space.write(Tuple.of("handed out"));
    handedOut.join();
    space.take(Template.of("line", "taken"));
    space.write(Tuple.of("line", "new"));
    space.write(Tuple.of("line", "urgent"), PLAIN.withPriority(1));
    claim(space, "retried", 0).fail("second", Duration.ZERO);
  }

  private static Claim claim(Space space, String name, int attempts) throws InterruptedException {
    return space
        .claim(
            List.of(Input.take(Template.of(name))),
            ClaimOptions.DEFAULT.withAttempts(attempts),
            Duration.ZERO)
        .orElseThrow();
  }

  /** The clock must be half an hour after the one with which the scene was set. */
  static void check(FileSpaces spaces, StillClock clock) throws InterruptedException {
    try (Space other = spaces.open("other")) {
      assertThat(other.admin().dump()).extracting(write -> write.tuple()).containsExactly(VALUES);
    }
    try (Space space = spaces.open("default")) {
      assertThat(space.takeAll(Template.of("line", any())))
          .extracting(tuple -> tuple.getString(1))
          .containsExactly("urgent", "old", "new");
      assertThat(has(space, "handed out")).isFalse();
      space.write(Tuple.of("awaited"));
      assertThat(has(space, "awaited")).as("a waiter that is gone gets nothing").isTrue();
      assertThat(space.lease(space.take(Template.of("lease", any())).getLong(1)).cancel()).isTrue();
      assertThat(has(space, "leased")).isFalse();
      assertThat(claim(space, "retried", 0).attempt()).isEqualTo(3);
      assertThat(space.admin().deadLetters(Template.of("dead")))
          .singleElement()
          .matches(dead -> dead.attempts() == 1 && dead.error().equals("no good"));
      checkLeases(space, clock);
      checkTimes(space, clock);
    }
  }

  private static void checkLeases(Space space, StillClock clock) throws InterruptedException {
    clock.run(ofSeconds(9), space);
    assertThat(has(space, "held")).as("the claim has a fresh lease").isFalse();
    assertThat(has(space, "ephemeral")).as("so has its client").isTrue();
    clock.run(ofSeconds(2), space);
    assertThat(has(space, "held")).isTrue();
    assertThat(has(space, "ephemeral")).isFalse();
    assertThat(has(space, "uncommitted")).isFalse();
  }

  private static void checkTimes(Space space, StillClock clock) {
    clock.jump(ofMinutes(29));
    assertThat(has(space, "expiring")).isTrue();
    clock.jump(ofMinutes(1));
    assertThat(has(space, "expiring")).isFalse();
    clock.jump(ofMinutes(59));
    assertThat(has(space, "delayed")).isFalse();
    clock.jump(ofMinutes(1));
    assertThat(has(space, "delayed")).isTrue();
  }

  static void check(java.nio.file.Path directory) throws Exception {
    StillClock clock = new StillClock(ofMinutes(30));
    try (FileSpaces spaces = Directories.open(directory, clock)) {
      check(spaces, clock);
    }
  }

  static boolean has(Space space, String name) {
    return space.count(Template.of(name)) == 1;
  }
}
