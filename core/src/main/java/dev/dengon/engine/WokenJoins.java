package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.engine.index.Cursor;
import dev.dengon.engine.index.TemplateIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The joins that lacked an input which is now on offer, filed by what they take. Until the round
 * ends, {@link Lines} has such a join under that one input, where a reader of another misses it.
 */
final class WokenJoins {
  private final TemplateIndex<Line> byTakenInput = new TemplateIndex<>();
  private final Cursor<Line> woken;
  private @Nullable Line next;

  WokenJoins(TemplateIndex<Line> takers, List<Entry> offered) {
    List<Cursor<Line>> cursors = new ArrayList<>(offered.size());
    for (Entry entry : offered) {
      Cursor<Line> lines = takers.candidates(entry.tuple);
      cursors.add(() -> entry.isAvailable() ? lines.next() : null);
    }
    woken = Cursor.merge(cursors, Comparator.comparingLong(line -> line.filedRank));
    next = woken.next();
  }

  /** Returns an index of at least those that have waited longer than {@code rank}. */
  TemplateIndex<Line> before(long rank) {
    for (Line previous = null; next != null && next.filedRank < rank; next = woken.next()) {
      if (!next.equals(previous) && next.need.inputs().size() > 1) {
        for (Input input : next.need.inputs()) {
          if (input.takes()) {
            byTakenInput.add(input.template(), next, next.filedRank);
          }
        }
      }
      previous = next;
    }
    return byTakenInput;
  }
}
