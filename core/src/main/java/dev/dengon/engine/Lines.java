package dev.dengon.engine;

import static java.util.Objects.requireNonNull;

import dev.dengon.Input;
import dev.dengon.command.Fact;
import dev.dengon.engine.index.IntTable;
import dev.dengon.engine.index.Store;
import dev.dengon.engine.index.TemplateIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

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
  private static final long[] ANY_KEYS = {};

  final TemplateIndex<Line> readers = new TemplateIndex<>();

  /** Takes, replaces, claims and exchanges. */
  final TemplateIndex<Line> takers = new TemplateIndex<>();

  /** Those of the above that wait only as long as a match is locked. */
  final TemplateIndex<Line> waitingOnLocks = new TemplateIndex<>();

  private final IntTable<Line> byNeed = new IntTable<>();
  private final List<Line> changed = new ArrayList<>();
  private final Store<Entry> available;
  private final News news;

  Lines(Store<Entry> available, News news) {
    this.available = available;
    this.news = news;
  }

  /** Returns them in no fixed order. */
  Collection<Line> all() {
    List<Line> all = byNeed.values();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).sameHash != null) {
        all.add(all.get(i).sameHash);
      }
    }
    return all;
  }

  void add(Waiter waiter) {
    Line line = lineFor(Line.Need.of(waiter.command, waiter.transaction));
    if (line.first == null) {
      changed(line);
    }
    line.add(waiter);
    news.anyoneWaits = true;
  }

  private Line lineFor(Line.Need need) {
    int hash = need.hashCode();
    Line first = byNeed.get(hash);
    for (Line line = first; line != null; line = line.sameHash) {
      if (line.need.equals(need)) {
        return line;
      }
    }
    Line line = new Line(need, hash, this);
    line.sameHash = first;
    byNeed.put(hash, line);
    return line;
  }

  @SuppressWarnings("ReferenceEquality")
  private void forget(Line line) {
    Line before = requireNonNull(byNeed.get(line.hash));
    if (before != line) {
      while (before.sameHash != line) {
        before = requireNonNull(before.sameHash);
      }
      before.sameHash = line.sameHash;
    } else if (line.sameHash != null) {
      byNeed.put(line.hash, line.sameHash);
    } else {
      byNeed.remove(line.hash);
    }
  }

  static Fact.Waiting.Line capture(Line line) {
    long[] keys = new long[line.filings.size() + (line.lockFiling == null ? 0 : 1)];
    for (int i = 0; i < line.filings.size(); i++) {
      keys[i] = line.filings.get(i).choice;
    }
    if (line.lockFiling != null) {
      keys[keys.length - 1] = line.lockFiling.choice;
    }
    return new Fact.Waiting.Line(line.need.inputs(), line.watchedInput, keys);
  }

  /** Starts a line with its first waiter, filed as it was. */
  void restore(Waiter waiter, Fact.Waiting.Line fact) {
    Line.Need own = Line.Need.of(waiter.command, waiter.transaction);
    Line line =
        lineFor(new Line.Need(own.verb(), fact.inputs(), own.onlyForLocks(), own.transaction()));
    line.add(waiter);
    file(line, fact.watchedInput(), fact.keys());
    noteWhoWaits();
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
    noteWhoWaits();
  }

  private void noteWhoWaits() {
    news.anyoneWaits = !byNeed.isEmpty();
    news.anyoneWaitsOnLocks = !waitingOnLocks.isEmpty();
  }

  private void refile(Line line) {
    if (line.lockFiling != null) {
      waitingOnLocks.remove(line.lockFiling);
      line.lockFiling = null;
    }
    if (line.first == null) {
      line.filings.forEach(indexOf(line)::remove);
      forget(line);
    } else {
      file(line, line.isJoin ? lackingInput(line.need.inputs()) : 0, ANY_KEYS);
    }
  }

  private TemplateIndex<Line> indexOf(Line line) {
    return line.isPlainRead ? readers : takers;
  }

  private void file(Line line, int watched, long[] keys) {
    List<Input> inputs = line.need.inputs();
    TemplateIndex<Line> index = indexOf(line);
    Waiter first = line.first();
    line.filedRank = first.rank;
    if (watched == line.watchedInput && !line.filings.isEmpty()) {
      line.filings =
          line.isJoin
              ? line.filings.stream().map(filing -> index.rerank(filing, first.rank)).toList()
              : List.of(index.rerank(line.filings.getFirst(), first.rank));
    } else {
      line.filings.forEach(index::remove);
      List<TemplateIndex.Filing<Line>> filings = new ArrayList<>(1);
      line.watchedInput = watched;
      for (int i = 0; i < inputs.size(); i++) {
        if (i == watched || (watched == EVERY_INPUT && inputs.indexOf(inputs.get(i)) == i)) {
          filings.add(
              index.add(inputs.get(i).template(), line, first.rank, key(keys, filings.size())));
        }
      }
      line.filings = List.copyOf(filings);
    }
    if (line.onlyForLocks) {
      line.lockFiling =
          waitingOnLocks.add(
              inputs.getFirst().template(), line, first.rank, key(keys, line.filings.size()));
    }
  }

  private static int key(long[] keys, int filing) {
    return filing < keys.length ? (int) keys[filing] : TemplateIndex.ANY_CHOICE;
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
