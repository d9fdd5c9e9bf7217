package dev.dengon.engine;

import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.RandomTuples;
import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Command;
import dev.dengon.value.Durations;
import dev.dengon.value.Variables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Seeded commands for a {@link History}. They look at the model only to aim at what exists. */
final class RandomCommands {
  private final Random random;
  private final RandomTuples tuples;
  private final ModelState state;
  private final int maxInputs;

  /** Templates recur, as they do in programs, so that waiters queue up and indexes pay. */
  private final List<Template> favourites = new ArrayList<>();

  RandomCommands(Random random, RandomTuples tuples, ModelState state, int maxInputs) {
    this.random = random;
    this.tuples = tuples;
    this.state = state;
    this.maxInputs = maxInputs;
  }

  Command inTransaction() {
    return switch (random.nextInt(20)) {
      case 0, 1 -> new Command.Commit(writes(random.nextInt(3)), random.nextBoolean());
      case 2 ->
          new Command.Abort(
              random.nextInt(3) == 0 ? null : History.OWN_ERROR,
              random.nextBoolean() ? 0 : millis());
      case 3 -> new Command.KeepAlive();
      default -> verb();
    };
  }

  Command outsideTransactions() {
    return switch (random.nextInt(40)) {
      case 0, 1, 2 -> new Command.Begin(claimOptions(0));
      case 3, 4, 5, 6, 7 -> acquire();
      case 8, 9, 10, 11 -> exchange();
      case 12 -> new Command.Renew(id(), millis());
      case 13 -> new Command.Cancel(id());
      case 14 -> new Command.Reschedule(id(), random.nextBoolean() ? 0 : millis());
      case 15, 16 -> administration();
      case 17, 18, 19, 20, 21 -> Command.WriteAll.of(writes(1 + random.nextInt(3)));
      default -> verb();
    };
  }

  private Command verb() {
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> Command.WriteAll.of(writes(1));
      case 3 -> new Command.WriteIfAbsent(template(), writes(1).getFirst(), timeout());
      case 4 -> new Command.Replace(template(), writes(1).getFirst());
      case 5 -> new Command.Count(template());
      default ->
          new Command.Fetch(
              template(),
              random.nextBoolean(),
              random.nextInt(4) > 0 ? 1 : 2 + random.nextInt(4),
              random.nextInt(4) == 0,
              timeout());
    };
  }

  private Command administration() {
    Template template = random.nextBoolean() ? Template.all() : template();
    return switch (random.nextInt(7)) {
      case 0 -> new Command.Dump();
      case 1 -> new Command.Inspect();
      case 2, 3 -> new Command.ListDead(template);
      case 4 -> new Command.RetryDead(template);
      case 5 -> new Command.PurgeDead(template());
      default ->
          new Command.Clear(
              Template.of(tuples.tuple().get(0), tuples.tuple().get(1), Match.rest()));
    };
  }

  private Command acquire() {
    List<Input> inputs = inputs();
    return new Command.Acquire(
        inputs, claimOptions(inputs.getFirst().takes() ? random.nextInt(4) : 0), timeout());
  }

  private Command exchange() {
    List<Input> inputs = inputs();
    Set<String> names = new TreeSet<>();
    inputs.forEach(
        input -> input.template().fields().forEach(match -> Variables.collectNames(match, names)));
    List<Output> outputs = new ArrayList<>();
    for (Write write : writes(random.nextInt(3))) {
      List<Object> fields = new ArrayList<>(write.tuple().fields());
      if (!names.isEmpty()) {
        Output.Variable variable = Output.valueOf(tuples.pick(List.copyOf(names)));
        fields.set(1, random.nextInt(3) == 0 ? variable.plus(1) : variable);
      }
      outputs.add(new Output(fields, write.options()));
    }
    return new Command.Exchange(inputs, outputs, timeout());
  }

  private List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    boolean keyed = random.nextBoolean();
    for (int count = 1 + random.nextInt(maxInputs); inputs.size() < count; ) {
      Template template =
          keyed ? Template.of(tuples.tuple().get(0), Match.bind("x"), Match.rest()) : template();
      inputs.add(
          !inputs.isEmpty() && random.nextInt(4) == 0
              ? tuples.pick(inputs)
              : new Input(template, random.nextInt(3) > 0));
    }
    return inputs;
  }

  Template template() {
    if (!favourites.isEmpty() && random.nextBoolean()) {
      return tuples.pick(favourites);
    }
    Template template =
        tuples.templateNear(
            state.rows.isEmpty() || random.nextInt(3) == 0
                ? tuples.tuple()
                : tuples.pick(state.rows).tuple);
    favourites.add(template);
    if (favourites.size() > 8) {
      favourites.removeFirst();
    }
    return template;
  }

  List<Write> writes(int count) {
    return Stream.generate(() -> new Write(tuples.tuple(), writeOptions())).limit(count).toList();
  }

  private WriteOptions writeOptions() {
    return random.nextBoolean()
        ? WriteOptions.DEFAULT
        : new WriteOptions(
            sometimes() ? duration() : null,
            sometimes() ? duration() : Duration.ZERO,
            random.nextInt(3) - 1,
            sometimes(),
            sometimes() ? duration() : Duration.ZERO);
  }

  private ClaimOptions claimOptions(int attempts) {
    return new ClaimOptions(
        duration(), random.nextBoolean(), sometimes() ? duration() : null, attempts);
  }

  private long id() {
    return state.rows.isEmpty() || sometimes()
        ? random.nextLong(state.nextId + 1)
        : tuples.pick(state.rows).id;
  }

  private long timeout() {
    return sometimes() ? 0 : random.nextBoolean() ? Durations.FOREVER : millis();
  }

  private boolean sometimes() {
    return random.nextInt(4) == 0;
  }

  private Duration duration() {
    return Duration.ofMillis(millis());
  }

  /** Round numbers, so that timers often fall due together. */
  private long millis() {
    return 50L * (1 + random.nextInt(12));
  }
}
