package dev.dengon.examples;

import dev.dengon.Space;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The examples by name, as {@code dengon demo} runs them. */
public final class Demos {
  /** An example that takes no arguments and works on any empty space. */
  interface Example {
    void run(Space space, Report report) throws InterruptedException;
  }

  record Demo(String name, String description, Example example) {}

  private static final String WORD_COUNT = "wordcount";

  static final List<Demo> IN_ANY_SPACE =
      List.of(
          new Demo("message-box", "Leave messages, and wait for one's own", MessageBox::run),
          new Demo("web-counter", "Count page views from many threads", WebCounter::run),
          new Demo("semaphore", "Share three printers among twelve users", Printers::run),
          new Demo("barrier", "Spread heat along a rod in lockstep", HeatedRod::run),
          new Demo("fork-join", "Run a loop in parallel with eval, and time it", ForkJoin::run),
          new Demo("array", "Update and slice an array made of tuples", SharedArray::run),
          new Demo("in-stream", "Merge several producers into one stream", MergedLog::run),
          new Demo("read-stream", "Follow a stream whose old elements expire", Ticker::run),
          new Demo("stack", "Push and pop from many threads", SharedStack::run),
          new Demo("client-server", "Match each reply to its request", ClientServer::run),
          new Demo("pipeline", "Pass items through three stages", Pipeline::run),
          new Demo("systolic", "Multiply matrices on a grid of cells", Systolic::run),
          new Demo("task-bag", "Count primes with a bag of tasks, and time it", TaskBag::run),
          new Demo("nbody", "Simulate gravity in three styles of parallelism", Nbody::run),
          new Demo("orders", "Ship each order once its payment is in", Orders::run),
          new Demo("philosophers", "Dine with both forks or none", Philosophers::run),
          new Demo("matchmaking", "Seat four players of one region at a time", Matchmaking::run),
          new Demo("tenant-cap", "Cap each tenant's running jobs with tokens", TenantCap::run));

  private Demos() {}

  /** Returns a line about each demo by its name, the default one first. */
  public static Map<String, String> descriptions() {
    Map<String, String> descriptions = new LinkedHashMap<>();
    descriptions.put(WORD_COUNT, "Count the words in PATH... with a server and worker processes");
    IN_ANY_SPACE.forEach(demo -> descriptions.put(demo.name(), demo.description()));
    return Collections.unmodifiableMap(descriptions);
  }

  /**
   * Runs a demo, and returns the exit status: 0 if it finished with the right result, else 1.
   *
   * @throws IllegalArgumentException for an unknown name, or arguments that the demo cannot use
   */
  public static int run(String name, List<String> args, PrintStream out, PrintStream err) {
    Report report = new Report(out, err);
    try {
      if (name.equals(WORD_COUNT)) {
        WordCount.run(args, report);
      } else {
        runInMemory(find(name), args, report);
      }
    } catch (IOException e) {
      report.fail(name + " failed: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      report.fail(name + " was interrupted");
    }
    return report.isRight() ? 0 : 1;
  }

  private static void runInMemory(Demo demo, List<String> args, Report report)
      throws InterruptedException {
    if (!args.isEmpty()) {
      throw new IllegalArgumentException(
          "the demo " + demo.name() + " takes no arguments, but got " + args);
    }
    try (Space space = Space.open("mem:")) {
      demo.example().run(space, report);
    }
  }

  static Demo find(String name) {
    for (Demo demo : IN_ANY_SPACE) {
      if (demo.name().equals(name)) {
        return demo;
      }
    }
    throw new IllegalArgumentException(
        "there is no demo \""
            + name
            + "\"; the demos are "
            + String.join(", ", descriptions().keySet()));
  }
}
