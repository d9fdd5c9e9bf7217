package dev.dengon.acceptance.contract;

import static dev.dengon.Match.bind;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExchangeTest extends Contract {
  private static final List<Input> COUNTER = List.of(Input.take(Template.of("hits", bind("n"))));
  private static final List<Output> INCREMENTED =
      List.of(Output.of("hits", Output.valueOf("n").plus(1)));

  @Test
  void aCounterLosesNoIncrementAndIsNeverSeenMissing() {
    space.write(Tuple.of("hits", 0));

    Call.inParallel(
        8,
        n -> {
          for (int i = 0; i < 100; i++) {
            (n < 4 ? space : other).exchange(COUNTER, INCREMENTED);
            assertThat(space.count(Template.all())).isOne();
          }
          return true;
        });

    assertThat(contents()).containsExactly(Tuple.of("hits", 800));
  }

  @Test
  void withATimeoutOfZeroItIsCompareAndSwap() throws InterruptedException {
    List<Input> expected = List.of(Input.take(Template.exactly(job(1))));
    List<Output> next = List.of(Output.of("job", 2));
    space.write(job(1));

    assertThat(space.exchange(expected, next, Duration.ZERO)).contains(List.of(job(1)));
    assertThat(space.exchange(expected, next, Duration.ZERO)).isEmpty();
    assertThat(contents()).containsExactly(job(2));
  }

  @Test
  void oneWriteRunsALongChainOfWaitingExchanges() {
    int length = 10_000;
    var exchanges =
        IntStream.range(0, length)
            .mapToObj(_ -> space.async().exchange(COUNTER, INCREMENTED, LONG))
            .toList();

    space.write(Tuple.of("hits", 0));

    assertThat(Call.resultOf(exchanges.getLast())).contains(List.of(Tuple.of("hits", length - 1)));
    assertThat(contents()).containsExactly(Tuple.of("hits", length));
  }

  @Test
  void outputsTakeVariablesFromReadInputsAndHaveTheirOwnOptions() throws InterruptedException {
    space.writeAll(List.of(job(1), Tuple.of("rate", 2)));

    space.exchange(
        List.of(Input.take(JOB), Input.read(Template.of("rate", bind("r")))),
        List.of(
            Output.of(Output.valueOf("r").plus(0.5), null).with(PLAIN.withPriority(1)),
            Output.of("later").with(PLAIN.withDelay(ofSeconds(1)))));

    assertThat(other.takeAll(Template.all()))
        .containsExactly(Tuple.of(2.5, null), Tuple.of("rate", 2));
    advance(ofSeconds(1));
    assertThat(contents()).containsExactly(Tuple.of("later"));
  }

  @Test
  void anOverflowOrANonNumberFailsAndChangesNothing() {
    for (Object value : List.of(Long.MAX_VALUE, "many")) {
      Tuple counter = Tuple.of("hits", value);
      Call<List<Tuple>> waiting = blocked(() -> other.exchange(COUNTER, INCREMENTED));

      space.write(counter);

      assertThat(waiting.failure())
          .isInstanceOfAny(IllegalArgumentException.class, DengonException.class);
      assertThatThrownBy(() -> space.exchange(COUNTER, INCREMENTED))
          .hasSameClassAs(waiting.failure());
      assertThat(space.takeAll(Template.all())).containsExactly(counter);
    }
  }

  @Test
  void anOutputWithAnUnboundVariableIsRefusedWithoutWaiting() {
    assertThat(
            Call.start(() -> space.exchange(COUNTER, List.of(Output.of(Output.valueOf("typo")))))
                .failure())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("typo");
  }
}
