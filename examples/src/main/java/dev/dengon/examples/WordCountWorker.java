package dev.dengon.examples;

import dev.dengon.DengonException;
import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.io.StringReader;
import java.time.Duration;
import java.util.Map;

/** A worker process of {@link WordCount}. If it is killed, its piece goes back into the bag. */
final class WordCountWorker {
  private WordCountWorker() {}

  /** Takes the URL of the space. */
  public static void main(String[] args) throws InterruptedException {
    WorkerProcesses.exitWithParent();
    long pid = ProcessHandle.current().pid();
    WorkerOptions options =
        WorkerOptions.DEFAULT.withClaim(
            WorkerOptions.DEFAULT.claim().withLease(Duration.ofSeconds(3)));
    Workers.Handler counter =
        piece -> {
          Map<String, Long> counts = Words.count(new StringReader(piece.tuple().getString(1)));
          piece.write(Tuple.of("counts", pid, counts));
        };
    try (Space space = Space.open(args[0]);
        Workers workers = Workers.start(space, WordCount.PIECE, options, counter)) {
      space.write(Tuple.of("ready", pid));
      workers.await();
    } catch (DengonException e) {
      System.err.println("process " + pid + " stops: " + e.getMessage());
      System.exit(1);
    }
  }
}
