package dev.dengon.benchmarks;

import dev.dengon.benchmarks.harness.Child;
import dev.dengon.benchmarks.harness.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A {@code dengon serve} with its data on disk, started as a user would start it. */
record DurableServer(Child process, String url, Path data) {
  private static final String READY = "ready ";
  private static final List<String> NODES = List.of("a", "b", "c");

  static DurableServer start(Settings settings) throws IOException {
    return start(settings.serverJvmFlags(), Machine.scratch(), List.of());
  }

  static DurableServer start(List<String> jvmFlags, Path data, List<String> arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "DENGON_JAVA_OPTS=" + String.join(" ", jvmFlags),
                System.getProperty(Shell.LAUNCHER)));
    command.addAll(List.of("serve", "--listen", Machine.HOST + ":0", "--data", data.toString()));
    command.addAll(arguments);
    Child process = Child.startQuietly(command);
    return new DurableServer(
        process, process.awaitLine(READY + "dengon://", _ -> {}).substring(READY.length()), data);
  }

  /** Returns three nodes by name, with one Raft group between them. */
  static Map<String, DurableServer> startCluster(Settings settings) throws IOException {
    StringJoiner peers = new StringJoiner(",");
    for (String node : NODES) {
      peers.add(node + "=" + Machine.HOST + ":" + Machine.freePort());
    }
    Map<String, DurableServer> nodes = new LinkedHashMap<>();
    for (String node : NODES) {
      nodes.put(
          node,
          start(
              settings.serverJvmFlags(),
              Machine.scratch(),
              List.of("--node", node, "--peers", peers.toString(), "--groups", "1")));
    }
    return nodes;
  }
}
