package dev.dengon.acceptance.faults;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What callers were told about jobs, to be held against the outputs that the space ends with. */
final class JobLedger {
  /** What a worker commits for a job. Each attempt has a number of its own. */
  record Output(long job, long attempt) {}

  private final Set<Long> acknowledged = new HashSet<>();
  private final Set<Long> perhapsWritten = new HashSet<>();
  private final Set<Output> committed = new HashSet<>();
  private final Set<Output> perhapsCommitted = new HashSet<>();

  synchronized void wrote(long job, boolean known) {
    (known ? acknowledged : perhapsWritten).add(job);
  }

  synchronized void committed(Output output, boolean known) {
    (known ? committed : perhapsCommitted).add(output);
  }

  /** Judges the outputs that are there once every job has been worked off. */
  synchronized List<String> violations(List<Output> outputs) {
    List<String> violations = new ArrayList<>();
    Set<Long> done = new HashSet<>();
    for (Output output : outputs) {
      if (!done.add(output.job())) {
        violations.add("done twice: job " + output.job());
      } else if (!acknowledged.contains(output.job()) && !perhapsWritten.contains(output.job())) {
        violations.add("never written: job " + output.job());
      } else if (!committed.contains(output) && !perhapsCommitted.contains(output)) {
        violations.add("never committed: " + output);
      }
    }
    Set<Output> present = new HashSet<>(outputs);
    committed.stream()
        .filter(output -> !present.contains(output))
        .forEach(output -> violations.add("lost: " + output));
    acknowledged.stream()
        .filter(job -> !done.contains(job))
        .forEach(job -> violations.add("lost: job " + job));
    return violations;
  }
}
