package dev.dengon.cli;

import dev.dengon.Status;
import dev.dengon.wire.json.Json;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of {@link dev.dengon.Admin} as JSON and as tables. */
final class Reports {
  private Reports() {}

  /** Returns an object with a snake_case key for each component. Times are ISO 8601 strings. */
  static String json(Record report) {
    return Json.format(plain(report));
  }

  private static @Nullable Object plain(@Nullable Object part) {
    if (part instanceof Record report) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (RecordComponent component : report.getClass().getRecordComponents()) {
        String key = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        try {
          object.put(key, plain(component.getAccessor().invoke(report)));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
      return object;
    } else if (part instanceof List<?> rows) {
      return rows.stream().<@Nullable Object>map(Reports::plain).toList();
    }
    return part instanceof Instant time ? time.toString() : part;
  }

  static List<String> table(List<Status.Summary> spaces) {
    int width = spaces.stream().mapToInt(space -> space.name().length()).reduce(5, Math::max);
    String row = "%-" + width + "s %10s %8s %8s %8s %8s %8s %10s";
    List<String> lines = new ArrayList<>();
    lines.add(
        row.formatted(
            "SPACE", "AVAILABLE", "HELD", "DELAYED", "DEAD", "WAITING", "CLAIMS", "MEMORY"));
    for (Status.Summary space : spaces) {
      lines.add(
          row.formatted(
              space.name(),
              space.available(),
              space.held(),
              space.delayed(),
              space.dead(),
              space.waiters(),
              space.transactions(),
              Words.size(space.bytes())));
    }
    return lines;
  }
}
