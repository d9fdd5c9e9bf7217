package dev.dengon.memory;

import static dev.dengon.Match.any;
import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.spi.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.Test;

/** Has Lincheck look for concurrent results that no order of the calls on a plain list explains. */
public class LinearizabilityTest {
  @Test
  void underStress() {
    new StressOptions()
        .iterations(10)
        .invocationsPerIteration(100)
        .threads(2)
        .actorsPerThread(4)
        .actorsBefore(2)
        .actorsAfter(2)
        .sequentialSpecification(PlainList.class)
        .check(Shared.class);
  }

  @Test
  void underModelChecking() {
    new ModelCheckingOptions()
        .iterations(3)
        .invocationsPerIteration(12)
        .threads(2)
        .actorsPerThread(2)
        .actorsBefore(1)
        .actorsAfter(1)
        .sequentialSpecification(PlainList.class)
        .check(Shared.class);
  }

  /** A space of one-number tuples, on a clock that stands still. */
  @Param(name = "number", gen = IntGen.class, conf = "1:3")
  public static class Shared {
    private final Space space =
        new MemorySpaces(
                Limits.DEFAULT,
                new Clock() {
                  @Override
                  public long now() {
                    return 0;
                  }

                  @Override
                  public Alarm at(long time, Runnable task) {
                    return () -> {};
                  }
                })
            .open("space");

    @Operation
    public void write(@Param(name = "number") int number) {
      space.write(Tuple.of(number));
    }

    @Operation
    public void writeTwo(@Param(name = "number") int number) {
      space.writeAll(List.of(Tuple.of(number), Tuple.of(number + 1)));
    }

    @Operation
    public boolean writeIfAbsent(@Param(name = "number") int number) {
      return space.writeIfAbsent(Tuple.of(number)).isPresent();
    }

    @Operation
    public Integer replaceFirst(@Param(name = "number") int number) throws InterruptedException {
      return numberIn(space.replace(Template.of(any()), Tuple.of(number)).previous());
    }

    @Operation
    public Integer takeAtLeast(@Param(name = "number") int number) {
      return numberIn(space.tryTake(Template.of(Match.atLeast(number))));
    }

    @Operation
    public Integer readFirst() {
      return numberIn(space.tryRead(Template.of(any())));
    }

    @Operation
    public Integer incrementFirst() throws InterruptedException {
      return numberIn(
          space
              .exchange(
                  List.of(Input.take(Template.of(bind("n")))),
                  List.of(Output.of(Output.valueOf("n").plus(1))),
                  Duration.ZERO)
              .map(List::getFirst));
    }

    @Operation
    public long count() {
      return space.count(Template.all());
    }

    private static Integer numberIn(Optional<Tuple> tuple) {
      return tuple.map(found -> found.getInt(0)).orElse(null);
    }
  }

  /** What the calls mean, one at a time. */
  public static class PlainList {
    private final List<Integer> numbers = new ArrayList<>();

    public void write(int number) {
      numbers.add(number);
    }

    public void writeTwo(int number) {
      numbers.addAll(List.of(number, number + 1));
    }

    public boolean writeIfAbsent(int number) {
      return !numbers.contains(number) && numbers.add(number);
    }

    public Integer replaceFirst(int number) {
      Integer previous = takeAtLeast(0);
      write(number);
      return previous;
    }

    public Integer takeAtLeast(int number) {
      Integer found = numbers.stream().filter(other -> other >= number).findFirst().orElse(null);
      numbers.remove((Object) found);
      return found;
    }

    public Integer readFirst() {
      return numbers.isEmpty() ? null : numbers.getFirst();
    }

    public Integer incrementFirst() {
      return numbers.isEmpty() ? null : replaceFirst(numbers.getFirst() + 1);
    }

    public long count() {
      return numbers.size();
    }
  }
}
