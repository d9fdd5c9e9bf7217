package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.TemplateIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Offers some entries to the lines that may want them, longest-waiting first.
 *
 * <p>Each entry walks its own candidates and stops once it is taken, so a write that many could
 * take costs only the first of them. Entries meet in a line's {@link Visit}, which serves as many
 * of its waiters as they allow.
 */
final class Round {
  /** An entry on its way through the lines that may want it. */
  private static final class Offer {
    final Entry entry;
    @Nullable Cursor<Line> candidates;

    /** The run in which the cursor was made. Lines are refiled between runs, which spoils it. */
    int run;

    /**
     * It has been to every line up to this rank, and to those that moved back since and kept it.
     */
    long passedRank = -1;

    Set<Line> keptBy = Set.of();

    Offer(Entry entry) {
      this.entry = entry;
    }

    void keepFor(Line line) {
      keptBy = keptBy.isEmpty() ? new HashSet<>() : keptBy;
      keptBy.add(line);
    }
  }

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
  private final TemplateIndex<Line> index;
  private final SpaceState space;

  /** Whether the entries are news for having left, and so go to every candidate. */
  private final boolean departures;

  private int runs;

  Round(SpaceState space, TemplateIndex<Line> index, boolean departures) {
    this.index = index;
    this.space = space;
    this.departures = departures;
  }

  /**
   * Adds entries to those on offer, and serves. Returns false if it paused because a served call
   * wrote something, which must be offered to all waiters in order before a later one can see it.
   * The caller then runs the round again with what was written, or abandons it.
   */
  boolean run(List<Entry> entries) {
    runs++;
    for (int i = 0; i < entries.size(); i++) {
      passOn(new Offer(entries.get(i)));
    }
    int arrivals = space.news.arrived.size();
    boolean wrote = false;
    while (!wrote && !visits.isEmpty()) {
      takeTurn(visits.remove());
      wrote = space.news.arrived.size() > arrivals;
    }
    space.lines.refile();
    return !wrote;
  }

  void abandon() {
    visits.forEach(visit -> visit.line.visit = null);
  }

  private void takeTurn(Visit visit) {
    Line line = visit.line;
    boolean goesOn =
        hasEntryOnOffer(visit)
            && space.serve(line.first(), departures ? null : visit.entries)
            && line.first != null;
    for (int i = 0; i < visit.toPassOn.size(); i++) {
      Offer offer = visit.toPassOn.get(i);
      offer.passedRank = visit.rank;
      if (goesOn && isOnOffer(offer.entry)) {
        offer.keepFor(line);
      }
      passOn(offer);
    }
    visit.toPassOn.clear();
    if (goesOn) {
      visit.rank = line.first().rank;
      visits.add(visit);
    } else {
      line.visit = null;
      if (line.isJoin) {
        space.lines.changed(line);
      }
    }
  }

  private boolean isOnOffer(Entry entry) {
    return departures || entry.isAvailable();
  }

  private boolean hasEntryOnOffer(Visit visit) {
    while (!visit.entries.isEmpty() && !isWorthATry(visit.line.need, visit.entries.getFirst())) {
      visit.entries.removeFirst();
    }
    return !visit.entries.isEmpty();
  }

  private void passOn(Offer offer) {
    if (!isOnOffer(offer.entry)) {
      return;
    }
    Cursor<Line> candidates = offer.candidates;
    if (candidates == null || offer.run != runs) {
      candidates = index.candidates(offer.entry.tuple);
      offer.candidates = candidates;
      offer.run = runs;
    }
    for (Line line = candidates.next(); line != null; line = candidates.next()) {
      if (line.first != null && line.filedRank > offer.passedRank && !offer.keptBy.contains(line)) {
        if (line.visit == null) {
          line.visit = new Visit(line);
          visits.add(line.visit);
        }
        line.visit.entries.add(offer.entry);
        line.visit.toPassOn.add(offer);
        return;
      }
    }
  }

  /**
   * A replace or an "if exists" call can also go on for lack of a match. So that the moment does
   * not depend on what else is on offer, here it is tried only for an entry that it can use.
   */
  private boolean isWorthATry(Line.Need need, Entry entry) {
    if (departures || !need.onlyForLocks()) {
      return isOnOffer(entry);
    }
    Input input = need.inputs().getFirst();
    return entry.isAvailable()
        && input.template().matches(entry.tuple)
        && (!input.takes() || entry.isTakableBy(need.transaction()));
  }
}
