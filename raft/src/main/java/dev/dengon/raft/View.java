package dev.dengon.raft;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as the latest reports show it.
 *
 * @param charter this node's, or if it has none a neighbour's; null if nobody has one
 * @param groups by number, the report that knows most about each
 */
record View(@Nullable Charter charter, List<Report> groups) {
  private static final Comparator<Report.Standing> KNOWLEDGE =
      Comparator.comparingLong(Report.Standing::term)
          .thenComparing(Report.Standing::leads)
          .thenComparingLong(Report.Standing::applied);

  static View of(Report own, List<Report> others) {
    List<Report> all = Stream.concat(Stream.of(own), others.stream()).toList();
    Charter charter =
        all.stream().map(Report::charter).filter(Objects::nonNull).findFirst().orElse(null);
    List<Report> groups = new ArrayList<>();
    for (int group = 0; charter != null && group < charter.groups(); group++) {
      int number = group;
      all.stream()
          .filter(report -> report.belongsTo(charter) && report.groups().size() > number)
          .max(Comparator.comparing(report -> report.groups().get(number), KNOWLEDGE))
          .ifPresent(groups::add);
    }
    return new View(charter, groups);
  }

  Report.Standing standing(int group) {
    return groups.get(group).groups().get(group);
  }

  @Nullable Report leader(int group) {
    return standing(group).leads() ? groups.get(group) : null;
  }

  /** Returns the members of any group, by name. */
  List<Member> members() {
    Map<String, Member> members = new HashMap<>();
    for (int group = 0; group < groups.size(); group++) {
      // A single server that was given a name has it in its report before it has it in its log.
      Member reporter = groups.get(group).node();
      standing(group)
          .members()
          .forEach(
              member ->
                  members.put(member.id(), member.id().equals(reporter.id()) ? reporter : member));
    }
    return members.values().stream().sorted(Comparator.comparing(Member::name)).toList();
  }

  @Nullable Member named(String name) {
    return members().stream().filter(member -> member.name().equals(name)).findFirst().orElse(null);
  }
}
