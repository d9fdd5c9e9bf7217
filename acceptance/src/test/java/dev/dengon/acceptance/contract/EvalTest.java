package dev.dengon.acceptance.contract;

import static dev.dengon.Match.any;
import static dev.dengon.Space.computed;
import static dev.dengon.acceptance.support.Conditions.awaitWaiters;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Lease;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class EvalTest extends Contract {
  @Test
  void fieldsAreComputedSideBySideOnVirtualThreadsAndThenWritten() {
    CompletableFuture<Lease> eval =
        space.eval(
            "sum",
            computed(() -> space.take(Template.of("x", any())).get(1)),
            computed(() -> space.take(Template.of("y", any())).get(1)),
            computed(() -> Thread.currentThread().isVirtual()));
    awaitWaiters(other, 2);
    assertThat(contents()).isEmpty();

    other.writeAll(List.of(Tuple.of("y", 2), Tuple.of("x", 1)));

    Lease lease = Call.resultOf(eval);
    assertThat(contents()).containsExactly(Tuple.of("sum", 1, 2, true));
    assertThat(lease.cancel()).isTrue();
  }

  @Test
  void aFailureReachesTheCallerStopsTheOtherFieldsAndWritesNothing() {
    IOException cause = new IOException("no disk");

    CompletableFuture<Lease> eval =
        space.eval(
            computed(() -> space.take(JOB)),
            computed(
                () -> {
                  awaitWaiters(other, 1);
                  throw cause;
                }));

    assertThat(Call.failureOf(eval)).isSameAs(cause);
    awaitWaiters(other, 0);
    assertThat(contents()).isEmpty();
  }

  @Test
  void aResultThatNoTupleCanHoldFailsTheFuture() {
    assertThat(Call.failureOf(space.eval(computed(Object::new))))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void cancellingStopsTheComputation() {
    CompletableFuture<Lease> eval = space.eval(computed(() -> space.take(JOB)));
    awaitWaiters(other, 1);

    assertThat(eval.cancel(true)).isTrue();

    awaitWaiters(other, 0);
    assertThat(contents()).isEmpty();
  }
}
