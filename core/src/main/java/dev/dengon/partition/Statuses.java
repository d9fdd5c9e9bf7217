package dev.dengon.partition;

import dev.dengon.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Makes one report of those of a space's partitions. */
final class Statuses {
  private Statuses() {}

  /** Takes the status of every partition, in order. */
  static Status merge(String space, int groups, List<Status> parts) {
    return new Status(
        sum(space, parts.stream().map(Status::summary).toList()),
        // Partitions lie in consecutive groups, so this counts each group once.
        parts.stream().limit(groups).mapToLong(Status::memoryUsed).sum(),
        parts.getFirst().memoryLimit(),
        shapes(parts),
        parts.stream().anyMatch(Status::shapesEstimated),
        firstRows(
            parts.stream().flatMap(part -> part.waiting().stream()).toList(),
            Comparator.comparing(Status.Waiting::since)),
        holders(parts));
  }

  static Status.Summary sum(String space, List<Status.Summary> parts) {
    return new Status.Summary(
        space,
        sum(parts, Status.Summary::available),
        sum(parts, Status.Summary::held),
        sum(parts, Status.Summary::delayed),
        sum(parts, Status.Summary::dead),
        sum(parts, Status.Summary::waiters),
        sum(parts, Status.Summary::transactions),
        sum(parts, Status.Summary::bytes));
  }

  private static long sum(List<Status.Summary> parts, ToLongFunction<Status.Summary> figure) {
    return parts.stream().mapToLong(figure).sum();
  }

  private static List<Status.Shape> shapes(List<Status> parts) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (Status part : parts) {
      part.shapes().forEach(shape -> counts.merge(shape.shape(), shape.count(), Long::sum));
    }
    return firstRows(
        counts.entrySet().stream()
            .map(row -> new Status.Shape(row.getKey(), row.getValue()))
            .toList(),
        Comparator.comparingLong(Status.Shape::count).reversed());
  }

  private static List<Status.Holder> holders(List<Status> parts) {
    List<Status.Holder> holders = new ArrayList<>();
    for (int partition = 0; partition < parts.size(); partition++) {
      for (Status.Holder holder : parts.get(partition).holders()) {
        holders.add(
            new Status.Holder(
                Ids.of(partition, holder.fence()),
                holder.client(),
                holder.since(),
                holder.expires(),
                holder.attempt(),
                holder.taken(),
                holder.read(),
                holder.written()));
      }
    }
    return firstRows(holders, Comparator.comparing(Status.Holder::since));
  }

  private static <T> List<T> firstRows(List<T> rows, Comparator<T> order) {
    return rows.stream().sorted(order).limit(Status.MAX_ROWS).toList();
  }
}
