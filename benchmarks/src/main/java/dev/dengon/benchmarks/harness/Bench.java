package dev.dengon.benchmarks.harness;

import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;

/** What a workload is given: the settings, and the ways to measure its sides and report on them. */
public final class Bench {
  private final Settings settings;
  private final PrintStream out;

  public Bench(Settings settings, PrintStream out) {
    this.settings = settings;
    this.out = out;
  }

  public Settings settings() {
    return settings;
  }

  /** Times the sides in turn, and holds the first against the fastest of the others. */
  public Verdict compare(Target target, List<Side<Contender>> sides) throws Exception {
    List<Series> results = measure(settings.chosen(sides));
    results.forEach(this::print);
    if (results.size() < sides.size()) {
      return Verdict.NOT_JUDGED;
    }
    Series fastest =
        results.stream().skip(1).max(Comparator.comparingDouble(Series::perSecond)).orElseThrow();
    double ratio = target.ratio(results.getFirst(), fastest);
    String wording =
        target.comparesTime()
            ? "%.3f x the time of %s; target at most %.2f"
            : "%.3f x the speed of %s; target at least %.2f";
    return judge(
        String.format(Locale.ROOT, wording, ratio, fastest.label(), target.bound()),
        target.isMetBy(ratio));
  }

  /** Takes one figure from each side, and holds the first against a limit. */
  public Verdict gauge(double limit, String unit, List<Side<Double>> sides) throws Exception {
    Double dengon = null;
    for (Side<Double> side : settings.chosen(sides)) {
      double figure = side.start().call();
      out.printf(Locale.ROOT, "  %-30s %,12.3f %s%n", side.label(), figure, unit);
      if (side.equals(sides.getFirst())) {
        dengon = figure;
      }
    }
    return dengon == null
        ? Verdict.NOT_JUDGED
        : judge(
            String.format(Locale.ROOT, "target at most %,.2f %s", limit, unit), dengon <= limit);
  }

  /** Prints something that the reader needs in order to judge the figures. */
  public void note(String text) {
    out.println("  " + text);
  }

  public Verdict skip(String reason) {
    out.println("  SKIPPED: " + reason);
    return Verdict.SKIPPED;
  }

  private List<Series> measure(List<Side<Contender>> sides) throws Exception {
    List<Contender> contenders = new ArrayList<>();
    List<Series> results = new ArrayList<>();
    for (Side<Contender> side : sides) {
      contenders.add(side.start().call());
      results.add(new Series(side.label(), new ArrayList<>()));
    }
    // Moves the stores to the old generation, where a long-running program has them. Otherwise
    // some window would pay for the move, and those before it would miss the write barrier's cost.
    System.gc();
    warmUp(contenders);
    for (int round = 0; round < settings.windows(); round++) {
      for (int i = 0; i < contenders.size(); i++) {
        results.get(i).samples().add(contenders.get(i).run(new Window(settings.window())));
      }
    }
    return results;
  }

  /** The sides take turns here too, so that none meets the other's code first while measured. */
  private void warmUp(List<Contender> contenders) throws Exception {
    record Warming(Contender contender, WarmUp progress) {}
    Queue<Warming> turns = new ArrayDeque<>();
    contenders.forEach(each -> turns.add(new Warming(each, new WarmUp(settings.warmUp()))));
    while (!turns.isEmpty()) {
      Warming side = turns.remove();
      Duration compiledBefore = compileTime();
      long start = System.nanoTime();
      double rate = side.contender().run(new Window(settings.window())).perSecond();
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      side.progress().record(rate, took, compileTime().minus(compiledBefore));
      if (!side.progress().isOver()) {
        turns.add(side);
      }
    }
  }

  private static Duration compileTime() {
    return Duration.ofMillis(ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
  }

  private void print(Series side) {
    var rates = side.rates().summaryStatistics();
    out.printf(
        Locale.ROOT,
        "  %-30s %,12.0f /s %,10.0f ns CPU each   (%,.0f to %,.0f /s)%n",
        side.label(),
        side.perSecond(),
        side.cpuNanosEach(),
        rates.getMin(),
        rates.getMax());
  }

  private Verdict judge(String finding, boolean met) {
    Verdict verdict = settings.isQuick() ? Verdict.NOT_JUDGED : met ? Verdict.MET : Verdict.MISSED;
    out.println("  " + finding + ": " + verdict);
    return verdict;
  }
}
