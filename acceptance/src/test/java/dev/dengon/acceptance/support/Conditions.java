package dev.dengon.acceptance.support;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Space;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits for things to come true. */
public final class Conditions {
  /** How long anything may take before it counts as stuck, however busy the machine. */
  public static final Duration PATIENCE = ofSeconds(30);

  private static final ConditionFactory POLLING =
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollDelay(Duration.ZERO)
          .pollInterval(ofMillis(2))
          .atMost(PATIENCE);

  private Conditions() {}

  public static void await(Callable<Boolean> condition) {
    POLLING.until(condition);
  }

  public static void eventually(ThrowingRunnable assertions) {
    POLLING.untilAsserted(assertions);
  }

  public static void awaitWaiters(Space space, long count) {
    eventually(
        () ->
            assertThat(space.admin().status().summary().waiters()).as("waiters").isEqualTo(count));
  }
}
