package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.Tuple;
import dev.dengon.patterns.Element;
import dev.dengon.patterns.ReadStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A read-stream whose old elements expire. Every reader sees every price, unless it falls too far
 * behind: then it is told how many it missed, and goes on with what is left.
 */
final class Ticker {
  private static final List<Integer> PRICES = List.of(101, 103, 102, 105, 104);
  private static final Duration BRIEFLY = Duration.ofMillis(100);

  private Ticker() {}

  static void run(Space space, Report report) throws InterruptedException {
    ReadStream fleeting = ReadStream.open(space, "prices", BRIEFLY);
    for (int price : PRICES) {
      fleeting.append(Tuple.of(price));
    }
    Thread.sleep(BRIEFLY.multipliedBy(2));

    ReadStream prices = ReadStream.open(space, "prices", Duration.ofHours(1));
    ReadStream.Reader late = prices.readFrom(0);
    List<ReadStream.Reader> live =
        List.of(prices.readFrom(prices.end()), prices.readFrom(prices.end()));
    List<String> all = PRICES.stream().map(String::valueOf).toList();
    Parallel.run(
        live.size() + 1,
        process -> {
          if (process < live.size()) {
            report.check("live reader " + process + " saw " + all, follow(live.get(process)), all);
          } else {
            for (int price : PRICES) {
              prices.append(Tuple.of(price));
            }
          }
        });

    List<String> rest = Stream.concat(Stream.of("missed " + PRICES.size()), all.stream()).toList();
    report.check("the late reader saw " + rest, follow(late), rest);
  }

  private static List<String> follow(ReadStream.Reader reader) throws InterruptedException {
    List<String> seen = new ArrayList<>();
    while (reader.position() < 2L * PRICES.size()) {
      seen.add(
          switch (reader.next()) {
            case Element price -> String.valueOf(price.tuple().getInt(0));
            case ReadStream.Gap gap -> "missed " + gap.count();
          });
    }
    return seen;
  }
}
