package dev.dengon.acceptance.jobs;

import static dev.dengon.Match.any;
import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Jobs;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job is done once, whatever signal its worker's process gets. */
class WorkerProcessesTest {
  private final Map<Long, Process> running = new HashMap<>();
  private Server server;
  private Space space;

  @BeforeEach
  void startServer() throws IOException {
    server = Server.start(ServerOptions.anyPort());
    space = Space.open(server.url("jobs"));
  }

  @AfterEach
  void stopAll() throws InterruptedException {
    for (Process process : running.values()) {
      process.destroyForcibly().waitFor();
    }
    space.close();
    server.close();
  }

  private Process startWorker(String role, String options) throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                WorkerMain.class.getName(),
                role,
                server.url("jobs") + options)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    running.put(process.pid(), process);
    return process;
  }

  private static void signal(Process process, String name) throws Exception {
    String pid = Long.toString(process.pid());
    assertThat(new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, pid).start().waitFor())
        .isZero();
  }

  private static String nextLine(Process process) {
    return Call.start(() -> process.inputReader().readLine()).result();
  }

  @Test
  void workersKilledDuring10000JobsCommitEachOutputOnce() throws Exception {
    int count = 10_000;
    Template done = Template.of("done", any(), any());
    Random random = new Random(1);
    startWorker("work", "");
    startWorker("work", "");

    List<Tuple> jobs = jobs(count);
    for (int from = 0; from < count; from += WorkerMain.HANG_EVERY) {
      int to = from + WorkerMain.HANG_EVERY;
      space.writeAll(jobs.subList(from, to));
      // A stalled machine can cost the hanging job its first attempt before it gets to hang.
      await(() -> space.count(WorkerMain.HUNG) > 0 || space.count(done) >= to);
      Thread.sleep(random.nextInt(10));
      for (Tuple hung : space.takeAll(WorkerMain.HUNG)) {
        assertThat(running.remove(hung.getLong(1)).destroyForcibly().waitFor()).isEqualTo(128 + 9);
        startWorker("work", "");
      }
    }
    await(() -> space.count(done) >= count);

    List<Tuple> outputs = space.takeAll(done);
    Jobs.assertEachOnce(outputs, count);
    assertThat(outputs).filteredOn(output -> output.getInt(2) > 1).hasSizeGreaterThanOrEqualTo(8);
    assertThat(space.admin().dump()).isEmpty();
  }

  @Test
  void aKilledWorkersJobComesBackWithAnAttemptCounted() throws Exception {
    space.write(job(1));
    Process worker = startWorker("hold", "");
    assertThat(nextLine(worker)).containsOnlyDigits();

    worker.destroyForcibly().waitFor();

    assertThat(space.claim(PATIENCE, JOB).orElseThrow().attempt()).isEqualTo(2);
    assertThat(space.count(Template.all())).isZero();
  }

  @ParameterizedTest(name = "with a client lease of {0}")
  @ValueSource(strings = {"10m", "1s"})
  void aWorkerPausedPastItsLeaseLosesToItsSuccessor(String clientLease) throws Exception {
    space.write(job(1));
    Process paused = startWorker("hold", "?lease=" + clientLease);
    long staleFence = Long.parseLong(nextLine(paused));

    signal(paused, "STOP");
    Claim successor = space.claim(PATIENCE, JOB).orElseThrow();
    signal(paused, "CONT");
    paused.getOutputStream().close();

    assertThat(nextLine(paused)).isIn("TransactionLostException", "OutcomeUnknownException");
    assertThat(successor.fence()).isGreaterThan(staleFence);
    successor.write(done(1));
    successor.commit();
    assertThat(space.readAll(Template.all())).containsExactly(done(1));
  }
}
