package dev.dengon.benchmarks;

import static dev.dengon.Match.any;
import static dev.dengon.benchmarks.harness.Target.speedAtLeast;
import static java.util.Objects.requireNonNull;

import dev.dengon.Bytes;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.channels.Payload;
import dev.dengon.benchmarks.harness.Check;
import dev.dengon.benchmarks.harness.Contender;
import dev.dengon.benchmarks.harness.Side;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Lookups by one field among a million tuples {@code ("item", id, payload, name, serial)}, against
 * a map whose key is that field.
 */
final class Keyed {
  private enum Field {
    INT("an int field"),
    STRING("a string field"),
    LAST("the last field");

    final String description;

    Field(String description) {
      this.description = description;
    }
  }

  private record Item(int id, Bytes payload, String name, long serial) {}

  private final Field field;

  /** Made beforehand, since building a string would cost both sides as much as the lookup. */
  private final String[] names;

  private Keyed(Field field, int size) {
    this.field = field;
    this.names = new String[size];
    Arrays.setAll(names, id -> "item-" + id);
  }

  static List<Workload> workloads() {
    return Stream.of(false, true)
        .flatMap(updates -> Stream.of(Field.values()).map(field -> workload(field, updates)))
        .toList();
  }

  private static Workload workload(Field field, boolean updates) {
    return new Workload(
        "memory",
        (updates ? "update-" : "read-") + field.name().toLowerCase(Locale.ROOT),
        (updates ? "take + write" : "read") + " by " + field.description + " among 1M tuples",
        bench -> {
          Keyed keyed = new Keyed(field, bench.settings().size(1_000_000));
          return bench.compare(
              speedAtLeast(0.25),
              List.of(
                  new Side<>("Dengon", () -> keyed.inSpace(updates)),
                  new Side<>("ConcurrentHashMap", () -> keyed.inMap(updates))));
        });
  }

  private Contender inSpace(boolean updates) {
    Space space = Space.open("mem:");
    for (int id = 0; id < names.length; id++) {
      space.write(Tuple.of("item", id, Payload.BYTES, names[id], serial(id)));
    }
    Probes.Probe read = id -> Check.equal(id, Payload.idOf(space.read(template(id))), "id read");
    Probes.Probe update =
        id -> {
          Tuple item = space.take(template(id));
          Check.equal(id, Payload.idOf(item), "id taken");
          space.write(Tuple.of("item", id, Payload.BYTES, item.get(3), serial(id)));
        };
    return Probes.random(
        names.length, updates ? update : read, Probes.holds(space, names.length, 0));
  }

  private Contender inMap(boolean updates) {
    Map<Object, Item> map = new ConcurrentHashMap<>();
    for (int id = 0; id < names.length; id++) {
      map.put(key(id), new Item(id, Payload.BYTES, names[id], serial(id)));
    }
    Probes.Probe read = id -> check(id, requireNonNull(map.get(key(id))));
    Probes.Probe update =
        id -> {
          Object key = key(id);
          Item item = requireNonNull(map.remove(key));
          check(id, item);
          map.put(key, new Item(id, Payload.BYTES, item.name(), serial(id)));
        };
    return Probes.random(
        names.length,
        updates ? update : read,
        () -> Check.equal(names.length, map.size(), "items stored"));
  }

  private Template template(int id) {
    return switch (field) {
      case INT -> Template.of("item", id, any(), any(), any());
      case STRING -> Template.of("item", any(), any(), names[id], any());
      case LAST -> Template.of("item", any(), any(), any(), serial(id));
    };
  }

  private Object key(int id) {
    return switch (field) {
      case INT -> id;
      case STRING -> names[id];
      case LAST -> serial(id);
    };
  }

  private static void check(int id, Item item) {
    Payload.check(item.payload());
    Check.equal(id, item.id(), "id found");
  }

  /** Scatters the ids over all longs, one to one. */
  static long serial(int id) {
    return id * 0x9E3779B97F4A7C15L;
  }
}
