package dev.dengon.benchmarks;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every workload, in the order of a full run. */
final class Catalog {
  /** The group that runs only when it is named. */
  static final String LONG = "long";

  static final List<Workload> ALL =
      Stream.of(
              Queues.workloads(),
              Keyed.workloads(),
              Ranges.workloads(),
              Takers.workloads(),
              Footprint.workloads(),
              Joins.workloads(),
              Loopback.workloads(),
              Endurance.workloads(),
              Replicated.workloads(),
              Shell.workloads())
          .flatMap(List::stream)
          .toList();

  private Catalog() {}

  /**
   * Returns the workloads with these names or in these groups, each once; all but the long ones, if
   * there are no names.
   *
   * @throws IllegalArgumentException for a name that is neither
   */
  static List<Workload> select(List<String> names) {
    Set<Workload> selected = new LinkedHashSet<>();
    for (String name : names) {
      List<Workload> named =
          ALL.stream()
              .filter(each -> each.name().equals(name) || each.group().equals(name))
              .toList();
      if (named.isEmpty()) {
        throw new IllegalArgumentException(
            "no workload or group is called \"" + name + "\"; --list names them");
      }
      selected.addAll(named);
    }
    return names.isEmpty()
        ? ALL.stream().filter(each -> !each.group().equals(LONG)).toList()
        : List.copyOf(selected);
  }

  /** Returns a line for each workload: its name, its group and what it does. */
  static String listing() {
    return ALL.stream()
        .map(each -> "%-20s %-9s %s%n".formatted(each.name(), each.group(), each.summary()))
        .collect(Collectors.joining());
  }
}
