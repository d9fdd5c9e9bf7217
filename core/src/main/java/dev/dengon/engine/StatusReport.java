package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.Limits.Limit;
import dev.dengon.Status;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import dev.dengon.command.Command;
import dev.dengon.engine.Entry.State;
import dev.dengon.engine.index.Cursor;
import dev.dengon.value.Describe;
import dev.dengon.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.StringJoiner;

/** Builds a {@link Status}. It changes nothing that a caller could see. */
final class StatusReport {
  /** Past this many tuples, shapes are counted in an even sample, to keep the pause short. */
  private static final int MAX_SHAPE_SAMPLE = 50_000;

  private static final int MAX_SHAPE_FIELDS = 16;
  private static final int MAX_TUPLES_PER_HOLDER = 16;

  private final SpaceState space;
  private final RoomQueue room;
  private final List<Entry> sample = new ArrayList<>();

  StatusReport(SpaceState space, RoomQueue room) {
    this.space = space;
    this.room = room;
  }

  static Status.Summary summaryOf(SpaceState space) {
    Entries entries = space.entries;
    return new Status.Summary(
        space.name,
        entries.available.size(),
        entries.locked.size(),
        entries.delayed.size(),
        entries.dead.size(),
        space.waiterCount,
        space.transactions.count(),
        entries.bytes);
  }

  Status build() {
    takeSample();
    Budget budget = space.shared.budget;
    return new Status(
        summaryOf(space),
        budget.storedBytes,
        budget.limits.get(Limit.MEMORY),
        shapes(),
        sample.size() < space.entries.available.size(),
        waiting(),
        space.transactions.all().stream()
            .limit(Status.MAX_ROWS)
            .map(StatusReport::holderOf)
            .toList());
  }

  private void takeSample() {
    int stride = Math.ceilDiv(space.entries.available.size(), MAX_SHAPE_SAMPLE);
    Cursor<Entry> all = space.entries.available.all();
    int position = 0;
    for (Entry entry = all.next(); entry != null; entry = all.next(), position++) {
      // The offset varies from one stride to the next, or tuples written in turns would be missed.
      if (position % stride == Math.floorMod(Values.combine(1, position / stride), stride)) {
        sample.add(entry);
      }
    }
  }

  private List<Status.Shape> shapes() {
    Map<String, Long> counts = new HashMap<>();
    sample.forEach(entry -> counts.merge(shapeOf(entry.tuple), 1L, Long::sum));
    return counts.entrySet().stream()
        .map(
            shape ->
                new Status.Shape(
                    shape.getKey(),
                    shape.getValue() * space.entries.available.size() / sample.size()))
        .sorted(
            Comparator.comparingLong(Status.Shape::count)
                .reversed()
                .thenComparing(Status.Shape::shape))
        .limit(Status.MAX_ROWS)
        .toList();
  }

  private static String shapeOf(Tuple tuple) {
    StringJoiner shape =
        new StringJoiner(
            ", ", "(", tuple.size() > MAX_SHAPE_FIELDS ? ", … " + tuple.size() + " fields)" : ")");
    for (int i = 0; i < Math.min(tuple.size(), MAX_SHAPE_FIELDS); i++) {
      Object field = tuple.get(i);
      shape.add(
          i == 0 && field instanceof String ? Describe.value(field) : ValueType.of(field).label());
    }
    return shape.toString();
  }

  private List<Status.Waiting> waiting() {
    Comparator<Line> byRank = Comparator.comparingLong(line -> line.first().rank);
    PriorityQueue<Line> oldest = new PriorityQueue<>(byRank.reversed());
    for (Line line : space.lines.all()) {
      if (oldest.size() < Status.MAX_ROWS || byRank.compare(line, oldest.element()) < 0) {
        oldest.add(line);
      }
      if (oldest.size() > Status.MAX_ROWS) {
        oldest.remove();
      }
    }
    List<Status.Waiting> rows = new ArrayList<>();
    List<Waiter> writers =
        room.waiters().stream().filter(waiter -> waiter.space.equals(space)).toList();
    if (!writers.isEmpty()) {
      rows.add(
          rowOf(writers.getFirst(), writers.size(), "the memory budget is used up", List.of()));
    }
    NearMisses nearMisses = new NearMisses(space, sample, oldest.size());
    oldest.stream()
        .sorted(byRank)
        .limit(Status.MAX_ROWS - rows.size())
        .forEach(line -> rows.add(rowOf(line, nearMisses)));
    rows.sort(Comparator.comparing(Status.Waiting::since));
    return rows;
  }

  private Status.Waiting rowOf(Line line, NearMisses nearMisses) {
    List<Input> inputs = line.need.inputs();
    List<Status.Need> needs = new ArrayList<>();
    List<String> lacking = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      int needed = Collections.frequency(inputs.subList(0, i + 1), input);
      boolean lacks =
          inputs.size() == 1
              || space
                      .locks
                      .usable(input.template(), input.takes(), null, Locks.NEWCOMER)
                      .take(needed)
                      .size()
                  < needed;
      if (lacks) {
        lacking.add(String.valueOf(i + 1));
      }
      needs.add(
          new Status.Need(
              input.template().toString(), input.takes(), lacks, nearMisses.of(input, lacks)));
    }
    String reason;
    if (inputs.size() == 1) {
      reason =
          space.locks.anyLocked(inputs.getFirst().template(), line.need.transaction())
              ? "every match is locked by a transaction"
              : "no match is available";
    } else if (lacking.isEmpty()) {
      reason = "each input has a match, but no distinct and unlocked ones agree on the variables";
    } else {
      reason = "nothing is available for input " + String.join(", ", lacking);
    }
    return rowOf(line.first(), line.size, reason, needs);
  }

  private static Status.Waiting rowOf(
      Waiter first, int count, String reason, List<Status.Need> needs) {
    String verb =
        switch (first.command) {
          case Command.Fetch fetch -> fetch.takes() ? "take" : "read";
          case Command.Replace _ -> "replace";
          case Command.Acquire _ -> "claim";
          case Command.Exchange _ -> "exchange";
          default -> "write";
        };
    return new Status.Waiting(
        verb, first.session.name, count, Timers.toInstant(first.since), reason, needs);
  }

  private static Status.Holder holderOf(OpenTransaction transaction) {
    return new Status.Holder(
        transaction.id,
        transaction.session.name,
        Timers.toInstant(transaction.openedAt),
        transaction.isSet() ? Timers.toInstant(transaction.deadline) : null,
        transaction.attempt,
        describe(transaction.locked, State.HELD),
        describe(transaction.read, State.AVAILABLE),
        (int)
            transaction.locked.stream().filter(entry -> entry.state == State.UNCOMMITTED).count());
  }

  private static List<String> describe(List<Entry> entries, State state) {
    return entries.stream()
        .filter(entry -> entry.state == state)
        .limit(MAX_TUPLES_PER_HOLDER)
        .map(entry -> entry.tuple.toString())
        .toList();
  }
}
