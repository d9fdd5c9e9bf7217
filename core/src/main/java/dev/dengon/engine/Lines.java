package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.engine.index.Store;
import dev.dengon.engine.index.TemplateIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines of waiters in one space, filed by what could let them go on.
 *
 * <p>A join that has an input with no match at all is filed under that input alone, since nothing
 * else can help it. So a token that many different joins need does not bring them all to be tried.
 *
 * <p>Changes to the filing wait for {@link #refile}, which keeps cursors valid while lines are
 * served. Until then a line may be empty, or filed with the rank of a waiter that has left.
 */
final class Lines {
  private static final int EVERY_INPUT = -1;

  final TemplateIndex<Line> readers = new TemplateIndex<>();

  /** Takes, replaces, claims and exchanges. */
  final TemplateIndex<Line> takers = new TemplateIndex<>();

  /** Those of the above that wait only as long as a match is locked. */
  final TemplateIndex<Line> waitingOnLocks = new TemplateIndex<>();

  private final Map<Line.Need, Line> byNeed = new HashMap<>();
  private final List<Line> changed = new ArrayList<>();
  private final Store<Entry> available;
  private final News news;

  Lines(Store<Entry> available, News news) {
    this.available = available;
    this.news = news;
  }

  /** Returns them in no fixed order. */
  Collection<Line> all() {
    return byNeed.values();
  }

  void add(Waiter waiter) {
    Line line =
        byNeed.computeIfAbsent(
            Line.Need.of(waiter.command, waiter.transaction), need -> new Line(need, this));
    if (line.first == null) {
      changed(line);
    }
    line.add(waiter);
    news.anyoneWaits = true;
  }

  void changed(Line line) {
    if (!line.needsRefiling) {
      line.needsRefiling = true;
      changed.add(line);
    }
  }

  void refile() {
    for (int i = 0; i < changed.size(); i++) {
      Line line = changed.get(i);
      line.needsRefiling = false;
      refile(line);
    }
    changed.clear();
    news.anyoneWaits = !byNeed.isEmpty();
    news.anyoneWaitsOnLocks = !waitingOnLocks.isEmpty();
  }

  private void refile(Line line) {
    List<Input> inputs = line.need.inputs();
    TemplateIndex<Line> index = line.need.isPlainRead() ? readers : takers;
    if (line.lockFiling != null) {
      waitingOnLocks.remove(line.lockFiling);
      line.lockFiling = null;
    }
    Waiter first = line.first;
    if (first == null) {
      line.filings.forEach(index::remove);
      byNeed.remove(line.need);
      return;
    }
    line.filedRank = first.rank;
    int watched = inputs.size() == 1 ? 0 : lackingInput(inputs);
    if (watched == line.watchedInput && !line.filings.isEmpty()) {
      line.filings.replaceAll(filing -> index.rerank(filing, first.rank));
    } else {
      line.filings.forEach(index::remove);
      line.filings = new ArrayList<>(1);
      line.watchedInput = watched;
      for (int i = 0; i < inputs.size(); i++) {
        if (i == watched || (watched == EVERY_INPUT && inputs.indexOf(inputs.get(i)) == i)) {
          line.filings.add(index.add(inputs.get(i).template(), line, first.rank));
        }
      }
    }
    if (line.need.onlyForLocks()) {
      line.lockFiling = waitingOnLocks.add(inputs.getFirst().template(), line, first.rank);
    }
  }

  private int lackingInput(List<Input> inputs) {
    for (int i = 0; i < inputs.size(); i++) {
      if (available.first(inputs.get(i).template()) == null) {
        return i;
      }
    }
    return EVERY_INPUT;
  }
}
