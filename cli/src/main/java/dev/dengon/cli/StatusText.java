package dev.dengon.cli;

import dev.dengon.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A {@link Status} for people to read. */
final class StatusText {
  private final List<String> lines = new ArrayList<>();
  private final Instant now;

  private StatusText(Instant now) {
    this.now = now;
  }

  static String of(Status status, Instant now) {
    StatusText text = new StatusText(now);
    text.summary(status);
    String shapes = status.shapesEstimated() ? "Tuples by shape (estimated)" : "Tuples by shape";
    text.section(shapes, status.shapes(), text::shape);
    text.section("Waiting", status.waiting(), text::waiting);
    text.section("Held", status.holders(), text::holder);
    return String.join("\n", text.lines);
  }

  private void summary(Status status) {
    Status.Summary space = status.summary();
    lines.add("Space " + space.name());
    lines.add(
        "  tuples: %s available, %s held, %s delayed, %s dead"
            .formatted(space.available(), space.held(), space.delayed(), space.dead()));
    lines.add(
        "  calls:  %s waiting, %s open"
            .formatted(space.waiters(), Words.count(space.transactions(), "claim")));
    lines.add(
        "  memory: %s; the server uses %s of %s"
            .formatted(
                Words.size(space.bytes()),
                Words.size(status.memoryUsed()),
                Words.size(status.memoryLimit())));
  }

  private <T> void section(String title, List<T> rows, Consumer<T> describe) {
    if (!rows.isEmpty()) {
      lines.add("");
      lines.add(rows.size() < Status.MAX_ROWS ? title : title + ", the first " + rows.size());
      rows.forEach(describe);
    }
  }

  private void shape(Status.Shape shape) {
    lines.add("  %7s  %s".formatted(shape.count(), shape.shape()));
  }

  private void waiting(Status.Waiting call) {
    String others = call.count() > 1 ? " and " + (call.count() - 1) + " more" : "";
    lines.add(
        "  %s by %s%s, %s: %s"
            .formatted(call.verb(), call.client(), others, since(call.since()), call.reason()));
    for (Status.Need need : call.inputs()) {
      lines.add(
          (need.takes() ? "    take " : "    read ")
              + need.template()
              + (need.lacking() ? "  <- lacking" : ""));
      for (Status.NearMiss miss : need.nearMisses()) {
        lines.add("      near miss " + miss.tuple() + ": " + miss.reason());
      }
    }
  }

  private void holder(Status.Holder holder) {
    StringBuilder line = new StringBuilder(holder.attempt() > 0 ? "  claim " : "  transaction ");
    line.append(holder.fence()).append(" by ").append(holder.client());
    line.append(", ").append(since(holder.since()));
    if (holder.attempt() > 0) {
      line.append(", attempt ").append(holder.attempt());
    }
    if (holder.expires() != null) {
      line.append(", lease ends in ").append(Words.time(Duration.between(now, holder.expires())));
    }
    lines.add(line.toString());
    holder.taken().forEach(tuple -> lines.add("    took " + tuple));
    holder.read().forEach(tuple -> lines.add("    read " + tuple));
    if (holder.written() > 0) {
      lines.add("    wrote " + Words.count(holder.written(), "tuple"));
    }
  }

  private String since(Instant start) {
    return "for " + Words.time(Duration.between(start, now));
  }
}
