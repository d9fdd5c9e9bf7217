package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Template;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackTest extends Clients {
  @Test
  void lastInIsFirstOut() throws Exception {
    Stack stack = Stack.open(space, "s");
    assertThat(stack.peek()).isEmpty();
    stack.push(Tuple.of("a"));
    stack.push(Tuple.of("b", null));

    assertThat(stack.peek()).contains(Tuple.of("b", null));
    assertThat(stack.size()).isEqualTo(2);
    assertThat(List.of(stack.pop(), stack.pop()))
        .containsExactly(Tuple.of("b", null), Tuple.of("a"));
    assertThat(stack.pop(Duration.ZERO)).isEmpty();
  }

  @Test
  void amongManyClientsEachElementIsPoppedOnce() throws Exception {
    List<List<Long>> popped =
        inClients(
            8,
            (client, index) -> {
              Stack stack = Stack.open(client, "s");
              List<Long> numbers = new ArrayList<>();
              for (int i = 0; i < 100; i++) {
                if (index < 4) {
                  stack.push(Tuple.of(100 * index + i));
                } else {
                  numbers.add(stack.pop().getLong(0));
                }
              }
              return numbers;
            });

    assertThat(popped.stream().flatMap(List::stream).sorted()).isEqualTo(upTo(400));
    assertThat(space.readAll(Template.all())).containsExactly(Tuple.of("stack", "s", 0));
  }

  @Test
  void anInterruptedPopHoldsUpNobody() throws Exception {
    Stack stack = Stack.open(space, "s");
    var popper = Background.start(stack::pop);
    awaitWaiters(1);
    popper.thread().interrupt();
    assertThatThrownBy(popper.result()::get).hasCauseInstanceOf(InterruptedException.class);

    stack.push(Tuple.of("a"));
    assertThat(stack.pop()).isEqualTo(Tuple.of("a"));
  }
}
