package dev.dengon.acceptance.faults;

import dev.dengon.DengonException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for processes, which may have to start on a busy machine. */
final class Patience {
  private Patience() {}

  static void await(String what, Callable<Boolean> condition) {
    waitingFor(what).until(condition);
  }

  /** Repeats an attempt, which must not return null, until the cluster is ready for it. */
  static <T> T retry(String what, Callable<T> attempt) {
    return waitingFor(what)
        .ignoreExceptionsInstanceOf(DengonException.class)
        .until(attempt, _ -> true);
  }

  private static ConditionFactory waitingFor(String what) {
    return Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(90));
  }
}
