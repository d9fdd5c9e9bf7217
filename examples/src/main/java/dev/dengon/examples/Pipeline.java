package dev.dengon.examples;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Stages that work on different items at the same time. A claim moves an item from one stage to the
 * next in one step, so a stage that died would drop nothing.
 */
final class Pipeline {
  private static final int ITEMS = 200;
  private static final List<LongUnaryOperator> STAGES =
      List.of(x -> x * x, x -> x + 1, x -> x % 1000);

  private Pipeline() {}

  static void run(Space space, Report report) throws InterruptedException {
    space.writeAll(IntStream.range(0, ITEMS).mapToObj(i -> Tuple.of("item", 0, i)).toList());

    Parallel.run(
        STAGES.size(),
        stage -> {
          for (int i = 0; i < ITEMS; i++) {
            try (Claim item = space.claim(Template.of("item", stage, Long.class))) {
              long result = STAGES.get(stage).applyAsLong(item.tuple().getLong(2));
              item.write(Tuple.of("item", stage + 1, result));
              item.commit();
            }
          }
        });

    List<Tuple> finished = space.takeAll(Template.of("item", STAGES.size(), Long.class));
    LongUnaryOperator allStages = STAGES.stream().reduce(x -> x, LongUnaryOperator::andThen);
    report.say(finished.size() + " items passed through " + STAGES.size() + " stages");
    report.check(
        "the same as the sequential result, in the same order",
        finished.stream().map(item -> item.getLong(2)).toList(),
        IntStream.range(0, ITEMS).mapToObj(allStages::applyAsLong).toList());
  }
}
