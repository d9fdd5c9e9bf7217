package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.patterns.Element;
import dev.dengon.patterns.InStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A multi-producer in-stream. Several services append to one log while one consumer drains it. */
final class MergedLog {
  private static final int SERVICES = 4;
  private static final int LINES = 100;

  private MergedLog() {}

  static void run(Space space, Report report) throws InterruptedException {
    List<Element> drained = new ArrayList<>();

    Parallel.run(
        SERVICES + 1,
        process -> {
          InStream log = InStream.open(space, "log");
          if (process < SERVICES) {
            for (int line = 0; line < LINES; line++) {
              log.append(Tuple.of(process, line));
            }
          } else {
            while (drained.size() < SERVICES * LINES) {
              drained.add(log.take());
            }
          }
        });

    report.check(
        drained.size() + " lines came with no position left out",
        drained.stream().map(line -> (int) line.position()).toList(),
        IntStream.range(0, SERVICES * LINES).boxed().toList());
    for (int i = 0; i < SERVICES; i++) {
      int service = i;
      report.check(
          "the lines of service " + service + " kept their order",
          drained.stream().map(Element::tuple).filter(line -> line.getInt(0) == service).toList(),
          IntStream.range(0, LINES).mapToObj(line -> Tuple.of(service, line)).toList());
    }
  }
}
