package dev.dengon.partition;

import dev.dengon.Status;
import dev.dengon.command.GroupName;
import dev.dengon.command.PartitionName;
import dev.dengon.spi.Backend;
import dev.dengon.spi.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The spaces of a server with several groups. A connection sees only those of its own group, so
 * this visits each group in turn.
 *
 * @param own the client's way to its own space
 * @param connect opens a {@link GroupName}
 */
public record AllGroups(Backend own, int groups, Function<String, Backend> connect)
    implements Catalog {
  @Override
  public List<Status.Summary> spaces() {
    // A server that keeps everything in memory lists the same spaces under both kinds of name.
    Map<String, Status.Summary> stored = new TreeMap<>();
    visit((_, spaces) -> spaces.forEach(space -> stored.put(space.name(), space)));
    return stored.values().stream()
        .collect(
            Collectors.groupingBy(
                space -> PartitionName.spaceOf(space.name()), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(parts -> Statuses.sum(parts.getKey(), parts.getValue()))
        .toList();
  }

  @Override
  public boolean drop(String name) {
    List<Boolean> dropped = new ArrayList<>();
    visit(
        (group, spaces) -> {
          for (Status.Summary space : spaces) {
            if (PartitionName.spaceOf(space.name()).equals(name)) {
              dropped.add(group.drop(space.name()));
            }
          }
        });
    return dropped.contains(true);
  }

  private void visit(BiConsumer<Catalog, List<Status.Summary>> action) {
    // Like any call, this fails once the space is closed, and waits while the server is away.
    var _ = Catalog.of(own).spaces();
    for (int group = 0; group < groups; group++) {
      for (boolean memoryOnly : List.of(false, true)) {
        Backend backend = connect.apply(new GroupName(group, memoryOnly).toString());
        try {
          Catalog catalog = Catalog.of(backend);
          action.accept(catalog, catalog.spaces());
        } finally {
          backend.close();
        }
      }
    }
  }
}
