package dev.dengon.examples;

import static java.util.Objects.requireNonNull;

import dev.dengon.DeadLetter;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Counts words with a task bag on a real server. This master cuts the text into pieces, {@link
 * WordCountWorker} processes claim and count them, and the master adds up what they commit.
 */
final class WordCount {
  static final Template PIECE = Template.of("piece", String.class);
  static final Template COUNTS = Template.of("counts", Long.class, Map.class);
  static final Template READY = Template.of("ready", Long.class);

  private static final int COMMONEST = 20;

  /** How many pieces may be uncounted at once, which bounds the server's memory. */
  private static final int WINDOW = 32;

  private final Space space;
  private final WorkerProcesses workers;
  private final Map<String, Long> totals = new HashMap<>();
  private final Map<Long, Integer> piecesByWorker = new TreeMap<>();
  private int uncounted;

  WordCount(Space space, WorkerProcesses workers) {
    this.space = space;
    this.workers = workers;
  }

  static void run(List<String> paths, Report report) throws IOException, InterruptedException {
    Corpus corpus = Corpus.read(paths, report);
    int processes = Math.clamp(Runtime.getRuntime().availableProcessors(), 2, 4);
    Map<String, Long> counts;
    try (Server server = Server.start(ServerOptions.anyPort());
        Space space = Space.open(server.url("wordcount"));
        var workers = new WorkerProcesses(server.url("wordcount"), processes, report)) {
      report.note("serving " + server.url("wordcount") + " to " + processes + " worker processes");
      WordCount master = new WordCount(space, workers);
      for (int i = 0; i < processes; i++) {
        master.await(READY);
      }
      counts = master.count(corpus.files());
      master.piecesByWorker.forEach(
          (pid, pieces) -> report.note("process " + pid + " counted " + plural(pieces, "piece")));
    }

    counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(COMMONEST)
        .map(word -> String.format(Locale.ROOT, "%8d %s", word.getValue(), word.getKey()))
        .forEach(report::say);
    long words = counts.values().stream().mapToLong(Long::longValue).sum();
    report.say(
        plural(words, "word")
            + ", "
            + counts.size()
            + " distinct, in "
            + plural(corpus.files().size(), "file"));
    report.check("the same as a sequential count", counts.equals(corpus.sequentialCounts()));
  }

  Map<String, Long> count(List<Path> files) throws IOException, InterruptedException {
    Pieces.cut(
        files,
        piece -> {
          space.write(Tuple.of("piece", piece));
          uncounted++;
          collectDownTo(WINDOW - 1);
        });
    collectDownTo(0);
    return totals;
  }

  private void collectDownTo(int left) throws IOException, InterruptedException {
    for (; uncounted > left; uncounted--) {
      Tuple counts = await(COUNTS);
      piecesByWorker.merge(counts.getLong(1), 1, Integer::sum);
      counts
          .getMap(2)
          .forEach(
              (word, count) ->
                  totals.merge(
                      (String) requireNonNull(word), (Long) requireNonNull(count), Long::sum));
    }
  }

  /** Takes a tuple from the workers, and makes sure meanwhile that one can still come. */
  private Tuple await(Template template) throws IOException, InterruptedException {
    while (true) {
      workers.keepRunning();
      Optional<Tuple> tuple = space.take(template, Duration.ofMillis(250));
      if (tuple.isPresent()) {
        return tuple.get();
      }
      List<DeadLetter> dead = space.admin().deadLetters(PIECE);
      if (!dead.isEmpty()) {
        throw new IOException("no worker could count a piece: " + dead.getFirst().error());
      }
    }
  }

  private static String plural(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
