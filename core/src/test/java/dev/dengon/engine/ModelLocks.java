package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.command.Command;
import dev.dengon.engine.ModelState.Call;
import dev.dengon.engine.ModelState.Row;
import dev.dengon.engine.ModelState.Txn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The model's rules on who may use which row, its joins and its deadlocks, all by brute force. */
final class ModelLocks {
  private final ModelState state;

  /** The rows that blocked readers may lock whoever waits to take them. */
  Set<Row> shownToReaders = Set.of();

  ModelLocks(ModelState state) {
    this.state = state;
  }

  static boolean isOwnWrite(Row row, Txn txn) {
    return txn != null && txn.equals(row.writtenBy);
  }

  static boolean isVisible(Row row, Txn txn) {
    return row.isAvailable() || (isOwnWrite(row, txn) && row.delay == null);
  }

  boolean mayUse(Call call, Input input, Row row) {
    if (!isVisible(row, call.txn)) {
      return false;
    } else if (input.takes()) {
      return row.readers.stream().allMatch(reader -> reader.equals(call.txn));
    }
    boolean locks = call.txn != null || call.command instanceof Command.Acquire;
    return !locks
        || !row.isAvailable()
        || shownToReaders.contains(row)
        || earlierTakersWaitFor(call, row) == null;
  }

  List<Row> usable(Call call) {
    Input input = call.inputs().getFirst();
    return state.matches(input.template(), row -> mayUse(call, input, row));
  }

  /** For a call that can use no match: those that transactions keep from it. */
  List<Row> lockedMatches(Call call) {
    return state.matches(
        call.inputs().getFirst().template(),
        row -> row.isAvailable() || (row.locker() != null && !row.locker().equals(call.txn)));
  }

  /**
   * Returns the readers in the way of an earlier taker that wants the row, or null if none does.
   */
  private Set<Txn> earlierTakersWaitFor(Call reader, Row row) {
    Predicate<Row> readByReader = other -> other.readers.contains(reader.txn);
    for (Call taker : state.waiting) {
      if (taker.number >= reader.number || (taker.txn != null && taker.txn.equals(reader.txn))) {
        continue;
      }
      List<Input> inputs = taker.inputs();
      for (int i = 0; i < inputs.size(); i++) {
        int position = i;
        List<Row> wanted =
            !inputs.get(i).takes() || !inputs.get(i).template().matches(row.tuple)
                ? null
                : join(
                    inputs,
                    (at, other) ->
                        (at != position || other.equals(row))
                            && !(inputs.get(at).takes() && readByReader.test(other)));
        if (wanted != null) {
          return IntStream.range(0, inputs.size())
              .filter(at -> inputs.get(at).takes())
              .boxed()
              .flatMap(at -> wanted.get(at).readers.stream())
              .collect(Collectors.toSet());
        }
      }
    }
    return null;
  }

  /** Returns the first combination of available rows, input by input, or null. */
  List<Row> join(List<Input> inputs, BiPredicate<Integer, Row> allowed) {
    List<List<Row>> choices =
        IntStream.range(0, inputs.size())
            .mapToObj(
                at ->
                    state.matches(
                        inputs.get(at).template(),
                        row -> row.isAvailable() && allowed.test(at, row)))
            .toList();
    return choices.contains(List.of()) ? null : extend(inputs, choices, new ArrayList<>());
  }

  private static List<Row> extend(List<Input> inputs, List<List<Row>> choices, List<Row> chosen) {
    if (chosen.size() == inputs.size()) {
      return chosen;
    }
    for (Row row : choices.get(chosen.size())) {
      if (!chosen.contains(row)) {
        chosen.add(row);
        if (bindings(inputs, chosen) != null && extend(inputs, choices, chosen) != null) {
          return chosen;
        }
        chosen.removeLast();
      }
    }
    return null;
  }

  /** Returns each variable's first value, or null if a later one differs. */
  static Map<String, Match.Equal> bindings(List<Input> inputs, List<Row> chosen) {
    Map<String, Match.Equal> bound = new HashMap<>();
    for (int i = 0; i < chosen.size(); i++) {
      Template template = inputs.get(i).template();
      for (int field = 0; field < template.arity(); field++) {
        if (!agrees(template.get(field), chosen.get(i).tuple.get(field), bound)) {
          return null;
        }
      }
    }
    return bound;
  }

  private static boolean agrees(Match match, Object value, Map<String, Match.Equal> bound) {
    return switch (match) {
      case Match.Bind bind ->
          bound.computeIfAbsent(bind.variable(), _ -> new Match.Equal(value)).matches(value)
              && agrees(bind.match(), value, bound);
      case Match.Has has ->
          has.entries().entrySet().stream()
              .allMatch(
                  entry ->
                      agrees(entry.getValue(), ((Map<?, ?>) value).get(entry.getKey()), bound));
      default -> true;
    };
  }

  /** Returns the stuck transactions, each with the stuck ones that it waits for. */
  Map<Txn, Set<Txn>> stuck() {
    Set<Txn> suspects = new HashSet<>(state.transactions);
    while (true) {
      Map<Txn, Set<Txn>> waitsFor = new HashMap<>();
      for (Call call : state.waiting) {
        if (call.txn != null && !call.waitsForRoom()) {
          List<Set<Txn>> blockers =
              lockedMatches(call).stream().map(row -> blockers(call, row, suspects)).toList();
          if (!blockers.contains(Set.of())) {
            blockers.forEach(
                some -> waitsFor.computeIfAbsent(call.txn, _ -> new HashSet<>()).addAll(some));
          }
        }
      }
      if (!suspects.retainAll(waitsFor.keySet())) {
        return waitsFor;
      }
    }
  }

  private Set<Txn> blockers(Call call, Row row, Set<Txn> suspects) {
    Set<Txn> blockers =
        new HashSet<>(
            row.locker() != null
                ? Set.of(row.locker())
                : call.inputs().getFirst().takes() ? row.readers : earlierTakersWaitFor(call, row));
    blockers.remove(call.txn);
    blockers.retainAll(suspects);
    return blockers;
  }

  static boolean isYoungestOfACycle(Txn victim, Map<Txn, Set<Txn>> waitsFor) {
    List<Txn> reached = new ArrayList<>(waitsFor.getOrDefault(victim, Set.of()));
    for (int i = 0; i < reached.size(); i++) {
      if (reached.get(i).id < victim.id) {
        reached.addAll(
            waitsFor.get(reached.get(i)).stream().filter(txn -> !reached.contains(txn)).toList());
      }
    }
    return reached.contains(victim);
  }
}
