package dev.dengon.raft;

import dev.dengon.command.ClusterStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells an operator of each change once, in a plain line. */
final class Notices {
  private final Consumer<String> output;
  private final Map<String, String> said = new HashMap<>();

  Notices(Consumer<String> output) {
    this.output = output;
  }

  /** An empty line says nothing. */
  void say(String topic, String line) {
    if (!line.equals(said.put(topic, line)) && !line.isEmpty()) {
      output.accept(line);
    }
  }

  void describe(ClusterStatus status) {
    List<String> names = status.members().stream().map(ClusterStatus.Node::name).toList();
    say("members", names.isEmpty() ? "" : "the members are " + String.join(", ", names));
    for (ClusterStatus.Node node : status.members()) {
      String topic = "node " + node.name();
      if (node.reachable()) {
        say(topic, said.getOrDefault(topic, "").isEmpty() ? "" : node.name() + " is back");
      } else if (said.containsKey(topic) || !Membership.NO_ANSWER.equals(node.problem())) {
        say(topic, node.name() + " is unreachable: " + node.problem());
      }
    }
    for (ClusterStatus.Group group : status.groups()) {
      if (group.leader() != null) {
        say(
            "group " + group.number(),
            group.leader() + " leads group " + group.number() + " in term " + group.term());
      }
    }
  }
}
