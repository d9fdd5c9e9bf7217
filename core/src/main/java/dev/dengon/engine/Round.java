package dev.dengon.engine;

import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.TemplateIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Offers some entries to the lines that may want them, longest-waiting first.
 *
 * <p>Each entry walks its own candidates and stops once it is taken, so a write that many could
 * take costs only the first of them. Entries meet in a line's {@link Visit}, which serves as many
 * of its waiters as they allow.
 */
final class Round {
  private record Offer(Entry entry, Cursor<Line> candidates) {}

  /** A line's turn in the round. */
  static final class Visit implements Comparable<Visit> {
    private final Line line;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>(1);
    private final List<Offer> toPassOn = new ArrayList<>(1);
    private long rank;

    private Visit(Line line) {
      this.line = line;
      this.rank = line.first().rank;
    }

    @Override
    public int compareTo(Visit other) {
      return Long.compare(rank, other.rank);
    }
  }

  private final PriorityQueue<Visit> visits = new PriorityQueue<>(2);
  private final List<Visit> visited = new ArrayList<>(1);
  private final SpaceState space;

  /** Whether the entries are news for having left, and so go to every candidate. */
  private final boolean departures;

  Round(SpaceState space, boolean departures) {
    this.space = space;
    this.departures = departures;
  }

  /**
   * Returns false if it stopped early because a served call wrote something. That must be offered
   * to all waiters in order before a later one can see it, so the caller starts again.
   */
  boolean run(TemplateIndex<Line> index, List<Entry> entries) {
    for (int i = 0; i < entries.size(); i++) {
      if (isOnOffer(entries.get(i))) {
        passOn(new Offer(entries.get(i), index.candidates(entries.get(i).tuple)));
      }
    }
    boolean wrote = false;
    for (Visit visit = visits.poll(); visit != null && !wrote; visit = visits.poll()) {
      int arrivals = space.news.arrived.size();
      boolean served =
          hasEntryOnOffer(visit)
              && space.serve(visit.line.first(), departures ? null : visit.entries);
      wrote = space.news.arrived.size() > arrivals;
      for (int i = 0; i < visit.toPassOn.size(); i++) {
        passOn(visit.toPassOn.get(i));
      }
      visit.toPassOn.clear();
      if (served && visit.line.first != null) {
        visit.rank = visit.line.first.rank;
        visits.add(visit);
      } else if (visit.line.need.inputs().size() > 1) {
        space.lines.changed(visit.line);
      }
    }
    for (Visit visit : visited) {
      visit.line.visit = null;
    }
    space.lines.refile();
    return !wrote;
  }

  private boolean isOnOffer(Entry entry) {
    return departures || entry.isAvailable();
  }

  private boolean hasEntryOnOffer(Visit visit) {
    while (!visit.entries.isEmpty() && !isOnOffer(visit.entries.getFirst())) {
      visit.entries.removeFirst();
    }
    return !visit.entries.isEmpty();
  }

  private void passOn(Offer offer) {
    for (Line line; isOnOffer(offer.entry) && (line = offer.candidates.next()) != null; ) {
      if (line.need.onlyForLocks()
          && !departures
          && !line.need.inputs().getFirst().template().matches(offer.entry.tuple)) {
        // The index errs toward too many, which must not decide when a call hears that nothing
        // exists.
        continue;
      }
      Visit visit = line.visit;
      if (visit == null && line.first != null) {
        visit = new Visit(line);
        line.visit = visit;
        visited.add(visit);
        visits.add(visit);
      } else if (visit == null || visit.toPassOn.isEmpty()) {
        // The line has had its turn; it came up again because it is filed under two inputs.
        continue;
      }
      visit.entries.add(offer.entry);
      visit.toPassOn.add(offer);
      return;
    }
  }
}
