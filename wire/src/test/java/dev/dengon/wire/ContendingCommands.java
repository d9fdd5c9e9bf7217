package dev.dengon.wire;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.value.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Seeded commands over so few values that they keep getting in each other's way. They use all that
 * the log rounds or drops: parts of a millisecond, centuries, and options that only clients heed.
 */
final class ContendingCommands {
  static final List<String> SPACES = List.of("main", "main", "main", "main", "other");

  private final Random random;
  private final int spread;

  ContendingCommands(Random random) {
    this.random = random;
    this.spread = 1 + random.nextInt(3);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  Command within() {
    return switch (random.nextInt(24)) {
      case 0, 1 -> new Command.Commit(writes(random.nextInt(2)), oneIn(2));
      case 2, 3 -> new Command.Abort(oneIn(4) ? null : "failed ☂", oneOf(0L, millis()));
      case 4 -> oneOf(new Command.KeepAlive(), new Command.Inspect(), new Command.ListSpaces());
      default -> verb();
    };
  }

  Command outside(long someId) {
    return switch (random.nextInt(28)) {
      case 0, 1, 2 -> new Command.Begin(terms());
      case 3, 4, 5, 6 -> new Command.Acquire(inputs(), terms(), timeout());
      case 7 -> new Command.Exchange(inputs(), outputs(), timeout());
      case 8 -> oneOf(new Command.Renew(someId, millis()), new Command.Cancel(someId));
      case 9 -> new Command.Reschedule(someId, oneOf(0L, millis()));
      case 10, 11 ->
          oneOf(new Command.Inspect(), new Command.Dump(), new Command.ListDead(Template.all()));
      case 12 ->
          oneIn(20)
              ? new Command.Drop(oneOf("main", "other"))
              : oneOf(
                  new Command.RetryDead(template()),
                  new Command.PurgeDead(template()),
                  new Command.Clear(template()));
      case 13, 14, 15, 16 -> Command.WriteAll.of(writes(1 + random.nextInt(4)));
      default -> verb();
    };
  }

  private Command verb() {
    return switch (random.nextInt(14)) {
      case 0, 1 -> Command.WriteAll.of(writes(1));
      case 2 -> new Command.WriteIfAbsent(template(), write(), timeout());
      case 3 -> oneOf(new Command.Replace(template(), write()), new Command.Count(template()));
      default -> new Command.Fetch(template(), oneIn(2), oneOf(1, 1, 1, 3), oneIn(5), timeout());
    };
  }

  private List<Input> inputs() {
    return Stream.generate(() -> new Input(template(), !oneIn(4)))
        .limit(oneOf(1, 1, 2, 3))
        .toList();
  }

  private List<Output> outputs() {
    return List.of(
        Output.of(tag(), oneOf(key(), Output.valueOf("k").plus(1)), detail()).with(options()));
  }

  private Template template() {
    Object key =
        oneOf(key(), key(), Match.any(), Match.bind("k"), Match.atLeast(1), Match.oneOf(0, 2));
    Object detail =
        oneIn(3)
            ? oneOf(Match.has(twoKeys()), Match.subject("s.*"), Match.regex("^s"), Map.class)
            : oneOf(Match.any(), Match.any(), Match.rest());
    return Template.of(tag(), key, detail);
  }

  private List<Write> writes(int count) {
    return Stream.generate(this::write).limit(count).toList();
  }

  private Write write() {
    return new Write(Tuple.of(tag(), key(), detail()), options());
  }

  private String tag() {
    return oneOf("a", "b");
  }

  private Object key() {
    int key = random.nextInt(spread);
    return oneIn(5) ? (Object) (double) key : (Object) key;
  }

  private Map<String, Object> twoKeys() {
    return new TreeMap<>(Map.of("x", key(), "y", key()));
  }

  private Object detail() {
    return oneIn(2)
        ? twoKeys()
        : oneOf("s.伝", Instant.ofEpochSecond(1, 5), new byte[] {1}, List.of(-0.0), Double.NaN);
  }

  private WriteOptions options() {
    return oneIn(2)
        ? WriteOptions.DEFAULT
        : new WriteOptions(
            oneIn(3) ? duration() : null,
            oneIn(4) ? duration() : Duration.ZERO,
            oneOf(0, 0, 1, -1),
            oneIn(4),
            oneIn(2) ? duration() : Duration.ZERO);
  }

  private ClaimOptions terms() {
    return new ClaimOptions(duration(), oneIn(2), oneIn(4) ? duration() : null, oneOf(0, 0, 1, 2));
  }

  private Duration duration() {
    return oneIn(12)
        ? oneOf(Duration.ofNanos(1), Duration.ofDays(40_000))
        : Duration.ofMillis(100L * (1 + random.nextInt(8))).minusNanos(oneOf(0, 1, 999_999));
  }

  private long timeout() {
    return oneOf(0L, millis(), Durations.FOREVER);
  }

  private long millis() {
    return Durations.toMillis(duration());
  }
}
