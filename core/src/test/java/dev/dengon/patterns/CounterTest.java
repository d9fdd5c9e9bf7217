package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CounterTest extends Clients {
  @Test
  void clientsThatCreateAndIncrementAtOnceEachGetDistinctValues() throws Exception {
    List<List<Long>> seen =
        inClients(
            8,
            (client, _) -> {
              List<Long> values = new ArrayList<>();
              for (int i = 0; i < 200; i++) {
                values.add(Counter.open(client, "hits").increment() - 1);
              }
              return values;
            });

    assertThat(seen.stream().flatMap(List::stream).sorted()).isEqualTo(upTo(1600));
    assertThat(space.readAll(Template.all())).containsExactly(Tuple.of("counter", "hits", 1600));
  }

  @Test
  void oneOfManyEqualCompareAndSetsWins() throws Exception {
    List<Boolean> won =
        inClients(8, (client, i) -> Counter.open(client, "c").compareAndSet(0, i + 1));

    assertThat(won).containsOnlyOnce(true);
    assertThat(Counter.open(space, "c").get()).isEqualTo(won.indexOf(true) + 1);
  }

  @Test
  void anOverflowChangesNothing() throws Exception {
    Counter counter = Counter.open(space, "c");
    counter.add(Long.MAX_VALUE);

    assertThatThrownBy(counter::increment).isInstanceOf(RuntimeException.class);
    assertThat(counter.get()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aWaiterSeesAValueThatWasOnlyBrieflyThere() throws Exception {
    Counter counter = Counter.open(space, "c");
    var waiter = Background.start(() -> counter.awaitAtLeast(5));
    awaitWaiters(1);
    counter.add(7);
    counter.add(-7);

    assertThat(waiter.result().get()).isEqualTo(7);
  }
}
