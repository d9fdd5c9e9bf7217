package dev.dengon.server;

import dev.dengon.Tuple;
import dev.dengon.command.Reply;
import dev.dengon.journal.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shows clients that this node runs, so that they leave a paused leader long before their leases
 * end, and tells them when the members change. Only the server's thread touches it.
 */
final class Pulse {
  private final Storage storage;

  /** The members that each connection last heard of. */
  private final Map<Connection, List<String>> told = new HashMap<>();

  Pulse(Storage storage) {
    this.storage = storage;
  }

  void add(Connection connection, List<String> members) {
    told.put(connection, members);
  }

  void remove(Connection connection) {
    told.remove(connection);
  }

  void beat() {
    List<String> members = storage.members();
    told.replaceAll(
        (connection, before) -> {
          if (!before.equals(members)) {
            connection.signal(new Reply.Tuples(members.stream().map(Tuple::of).toList()));
          } else if (connection.isQuiet()) {
            connection.signal(Reply.NONE);
          }
          return members;
        });
  }
}
