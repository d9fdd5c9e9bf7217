package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.LimitException;
import dev.dengon.Template;
import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.TemplateIndex;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The locking rules: which entries a caller may see, read and take, and who is in its way. */
final class Locks {
  /** The rank of a call that has not waited. */
  static final long NEWCOMER = Long.MAX_VALUE;

  private final SpaceState space;

  /** Entries that have just arrived, which every blocked reader gets to see before any taker. */
  private Collection<Entry> firstShowing = List.of();

  /** The entries on offer in the current round of serving. */
  private List<Entry> offered = List.of();

  private @Nullable WokenJoins wokenJoins;

  Locks(SpaceState space) {
    this.space = space;
  }

  /**
   * Says which entries a round is about to offer, and which of them readers see before any taker.
   */
  void offering(List<Entry> offered, List<Entry> firstShowing) {
    this.offered = offered;
    this.firstShowing = firstShowing;
    this.wokenJoins = null;
  }

  /** Returns the available matches, with the transaction's own writes among them. */
  Cursor<Entry> visible(Template template, @Nullable OpenTransaction transaction) {
    Cursor<Entry> available = space.entries.available.matching(template);
    if (transaction == null || transaction.writes == null) {
      return available;
    }
    Cursor<Entry> own =
        ownWrites(template, transaction)
            .filter(entry -> entry.terms == null || entry.terms.delay == null);
    return Cursor.merge(List.of(available, own), Entry.IN_ORDER);
  }

  Cursor<Entry> ownWrites(Template template, OpenTransaction transaction) {
    return transaction.writes == null ? () -> null : transaction.writes.matching(template);
  }

  /** Returns the matches that the caller may take or read now. */
  Cursor<Entry> usable(
      Template template, boolean takes, @Nullable OpenTransaction transaction, long rank) {
    Cursor<Entry> visible = visible(template, transaction);
    if (takes) {
      return visible.filter(entry -> entry.isTakableBy(transaction));
    }
    return transaction == null
        ? visible
        : visible.filter(entry -> mayReadLock(entry, transaction, rank));
  }

  /** For a caller that can use no match: returns whether some other transaction has one locked. */
  boolean anyLocked(Template template, @Nullable OpenTransaction transaction) {
    return space.entries.available.first(template) != null
        || heldByOthers(template, transaction).next() != null;
  }

  Cursor<Entry> heldByOthers(Template template, @Nullable OpenTransaction transaction) {
    return space.entries.locked.matching(template).filter(entry -> !entry.isHeldBy(transaction));
  }

  /** Returns whether a transaction, or a claim about to open one, may put a read lock here. */
  boolean mayReadLock(Entry entry, @Nullable OpenTransaction transaction, long rank) {
    if (!entry.isAvailable()
        || wantedBefore(entry, transaction, rank) == null
        || isFirstShowing(entry)) {
      return true;
    }
    space.news.contended.add(entry);
    return false;
  }

  private boolean isFirstShowing(Entry entry) {
    // Few steps get as far as asking, so the set is made only then.
    if (firstShowing.size() > 1 && !(firstShowing instanceof Set)) {
      firstShowing = new HashSet<>(firstShowing);
    }
    return firstShowing.contains(entry);
  }

  /**
   * Looks for a taker that has waited longer, and would take the entry if read locks were gone. New
   * locks must not starve it. Returns the transactions that it waits for, or null if there is no
   * such taker. A taker that waits for the reader itself does not count, or neither could go on.
   */
  @Nullable Set<OpenTransaction> wantedBefore(
      Entry entry, @Nullable OpenTransaction reader, long rank) {
    if (space.lines.takers.isEmpty() || (reader != null && entry.readers().contains(reader))) {
      return null;
    }
    Set<OpenTransaction> inTheWay = wantedAmong(space.lines.takers, entry, reader, rank);
    if (inTheWay != null || offered.isEmpty()) {
      return inTheWay;
    }
    if (wokenJoins == null) {
      wokenJoins = new WokenJoins(space.lines.takers, offered);
    }
    return wantedAmong(wokenJoins.before(rank), entry, reader, rank);
  }

  private @Nullable Set<OpenTransaction> wantedAmong(
      TemplateIndex<Line> takers, Entry entry, @Nullable OpenTransaction reader, long rank) {
    Cursor<Line> lines = takers.candidates(entry.tuple);
    for (Line line = lines.next(); line != null && line.filedRank < rank; line = lines.next()) {
      if (line.first != null
          && line.first.rank < rank
          && (reader == null || !reader.equals(line.need.transaction()))) {
        Set<OpenTransaction> inTheWay = readersInTheWay(line.need.inputs(), entry, reader);
        if (inTheWay != null) {
          return inTheWay;
        }
      }
    }
    return null;
  }

  private @Nullable Set<OpenTransaction> readersInTheWay(
      List<Input> inputs, Entry entry, @Nullable OpenTransaction reader) {
    Join.Eligibility notReadByReader =
        (input, other) -> !input.takes() || reader == null || !other.readers().contains(reader);
    for (int position = 0; position < inputs.size(); position++) {
      Entry[] wanted =
          inputs.get(position).takes()
              ? solveIgnoringLocks(inputs, notReadByReader, position, entry)
              : null;
      if (wanted != null) {
        Set<OpenTransaction> readers = new LinkedHashSet<>();
        for (int i = 0; i < wanted.length; i++) {
          readers.addAll(inputs.get(i).takes() ? wanted[i].readers() : Set.of());
        }
        return readers;
      }
    }
    return null;
  }

  private Entry @Nullable [] solveIgnoringLocks(
      List<Input> inputs, Join.Eligibility eligibility, int position, Entry entry) {
    try {
      return new Join(space.entries.available, inputs, eligibility, space.shared.budget.limits)
          .solveWith(position, entry);
    } catch (LimitException tooMuchWork) {
      // Another caller's join being too hard is no reason to refuse this one.
      return null;
    }
  }
}
