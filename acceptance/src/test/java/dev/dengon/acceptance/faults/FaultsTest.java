package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import dev.dengon.acceptance.faults.BrokenServer.Flaw;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Short runs of the fault harness. {@code scripts/faults.sh} makes long ones. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the proxies need all of 127.0.0.0/8")
class FaultsTest {
  private static final long SEED = 1;
  private static final List<Fault> CRASH = List.of(Fault.DROP_CONNECTIONS, Fault.KILL_ALL);

  @TempDir(cleanup = ON_SUCCESS)
  Path directory;

  private FaultRun.Verdict run(Launch launch, int nodes, List<Fault> faults) throws Exception {
    System.out.println("Data and logs are in " + directory);
    try (Deployment deployment = new Deployment(directory, launch, nodes)) {
      return new FaultRun(deployment, SEED, System.out::println).through(faults);
    }
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void aClusterSurvivesEachKindOfFault() throws Exception {
    FaultRun.Verdict verdict = run(Launch.DENGON, 3, List.of(Fault.values()));

    assertThat(verdict.violations()).isEmpty();
    assertThat(verdict.snapshots()).isPositive();
  }

  @Test
  void aSingleServerSurvivesCrashesAndAFullDisk() throws Exception {
    List<Fault> faults = List.of(Fault.KILL_ALL, Fault.DROP_CONNECTIONS, Fault.FULL_DISK);

    assertThat(run(Launch.DENGON, 1, faults).violations()).isEmpty();
  }

  @Test
  void theBrokenServerPassesWithoutItsFlaws() throws Exception {
    assertThat(run(Launch.of(Flaw.NONE), 1, CRASH).violations()).isEmpty();
  }

  @Test
  void aServerThatAcknowledgesBeforeLoggingIsCaught() throws Exception {
    assertThat(run(Launch.of(Flaw.ACKNOWLEDGES_BEFORE_LOGGING), 1, CRASH).violations())
        .anyMatch(violation -> violation.startsWith("lost"));
  }

  @Test
  void aServerThatServesStaleReadsIsCaught() throws Exception {
    assertThat(run(Launch.of(Flaw.SERVES_STALE_READS), 1, CRASH).violations())
        .isNotEmpty()
        .allMatch(violation -> violation.startsWith("not linearizable"));
  }
}
