package dev.dengon.cli;

import dev.dengon.client.Cluster;
import dev.dengon.command.ClusterStatus;
import dev.dengon.value.Describe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Show a cluster, or add or remove a node.",
    customSynopsis = "dengon cluster [OPTIONS] [show | add NAME=HOST:PORT | remove NAME]",
    description = {
      "",
      "  show     lists the members, what they lead and their lag (the default)",
      "  add      makes the running node at this Raft address a member",
      "  remove   takes a member out, whether it runs or not",
      "",
      "A change that was interrupted is finished by running it again.",
      ""
    })
final class ClusterCommand extends ClientCommand {
  @Parameters(hidden = true)
  List<String> words = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  int run(Shell shell) {
    Cluster cluster = Cluster.at(url(shell));
    ClusterStatus status;
    if (words.isEmpty() || words.equals(List.of("show"))) {
      status = cluster.status();
    } else if (words.size() == 2
        && words.getFirst().equals("add")
        && words.getLast().contains("=")) {
      String[] node = words.getLast().split("=", 2);
      status = cluster.add(node[0], node[1]);
      shell.say(node[0] + " is a member");
    } else if (words.size() == 2 && words.getFirst().equals("remove")) {
      String name = words.getLast();
      boolean known =
          cluster.status().members().stream().anyMatch(node -> node.name().equals(name));
      status = cluster.remove(name);
      shell.say(known ? "removed " + name : "there is no member " + name);
    } else {
      throw new IllegalArgumentException(
          "expected show, add NAME=HOST:PORT or remove NAME, but got "
              + Describe.value(String.join(" ", words)));
    }
    (json ? List.of(Reports.json(status)) : lines(status)).forEach(shell.out()::line);
    return Exit.DONE;
  }

  private static List<String> lines(ClusterStatus status) {
    if (status.members().isEmpty()) {
      return List.of("This node is not part of a cluster yet, and hears from none.");
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("NODE", "RAFT", "CLIENTS", "LEADER OF", "LAG", "STATE"));
    status.members().forEach(node -> rows.add(row(node, status)));
    List<String> lines = aligned(rows);
    for (ClusterStatus.Group group : status.groups()) {
      if (group.leader() == null) {
        lines.add("Group " + group.number() + " has no leader that this node can reach.");
      }
      if (group.members().size() != status.members().size()) {
        lines.add(
            "Group "
                + group.number()
                + " has only "
                + String.join(", ", group.members())
                + ": run the last add or remove again.");
      }
    }
    return lines;
  }

  private static List<String> row(ClusterStatus.Node node, ClusterStatus status) {
    String leads =
        status.groups().stream()
            .filter(group -> node.name().equals(group.leader()))
            .map(group -> Integer.toString(group.number()))
            .collect(Collectors.joining(","));
    return Stream.of(
            node.name(),
            node.raftAddress(),
            node.clientAddress(),
            leads,
            node.reachable() ? Long.toString(node.lag()) : "",
            node.reachable() ? "up" : "unreachable: " + node.problem())
        .map(cell -> cell == null || cell.isEmpty() ? "-" : cell)
        .toList();
  }

  private static List<String> aligned(List<List<String>> rows) {
    String format =
        IntStream.range(0, rows.getFirst().size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).reduce(1, Math::max))
            .mapToObj(width -> "%-" + width + "s")
            .collect(Collectors.joining("  "));
    return rows.stream()
        .map(row -> format.formatted(row.toArray()).stripTrailing())
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
