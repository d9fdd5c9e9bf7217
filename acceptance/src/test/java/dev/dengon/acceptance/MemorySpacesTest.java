package dev.dengon.acceptance;

import static dev.dengon.Match.any;
import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.rest;
import static dev.dengon.acceptance.support.Conditions.eventually;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for {@code mem:} spaces alone: their URLs, and that they let go of the heap. */
class MemorySpacesTest {
  @Test
  void eachUnnamedSpaceIsNew() {
    try (Space first = Space.open("mem:");
        Space second = Space.open("mem:")) {
      first.write(job(1));

      assertThat(second.count(JOB)).isZero();
    }
  }

  @Test
  void aNamedSpaceIsSharedUntilItsLastClientCloses() {
    try (Space last = Space.open("mem:shared")) {
      Space first = Space.open("mem:shared");
      first.write(job(1));
      first.close();
      first.close();

      try (Space later = Space.open("mem:shared")) {
        assertThat(later.readAll(JOB)).isEqualTo(last.readAll(JOB)).containsExactly(job(1));
      }
    }
    try (Space afresh = Space.open("mem:shared")) {
      assertThat(afresh.count(JOB)).isZero();
    }
  }

  @Test
  void theUrlSetsLimits() {
    try (Space space = Space.open("mem:?memory=64m&fields=2")) {
      assertThat(space.admin().status().memoryLimit()).isEqualTo(64 << 20);
      assertThatThrownBy(() -> space.write(Tuple.of(1, 2, 3))).hasMessageContaining("fields=2");
    }
  }

  @ParameterizedTest
  @CsvSource({"mem:?memroy=1m, memroy", "mem:?memory=lots, lots", "redis:x, redis", "mem:a/b, a/b"})
  void aBadUrlIsAnErrorThatNamesTheCause(String url, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Space.open(url))
        .withMessageContaining(cause);
  }

  @Test
  void whatExpiredOrWasConsumedLeavesTheHeapWithNoFurtherCall() throws InterruptedException {
    try (Space space = Space.open("mem:")) {
      space.writeAll(IntStream.range(0, 500).mapToObj(i -> Tuple.of("stays", i, "x")).toList());
      List<WeakReference<Object>> payloads = new ArrayList<>();

      space.write(watched("taken", payloads));
      space.take(Template.of("taken", atLeast(0), any()));
      space.write(watched("claimed", payloads), WriteOptions.DEFAULT.withTtl(ofHours(1)));
      space.claim(Template.of("claimed", rest())).commit();
      space
          .write(watched("cancelled", payloads), WriteOptions.DEFAULT.withDelay(ofHours(1)))
          .cancel();
      space.take(Template.exactly(watched("waited for", payloads)), ofMillis(1));
      space.write(watched("expired", payloads), WriteOptions.DEFAULT.withTtl(ofMillis(20)));

      eventually(
          () -> {
            System.gc();
            assertThat(payloads).map(WeakReference::get).containsOnlyNulls();
          });
      assertThat(space.count(Template.all())).isEqualTo(500);
    }
  }

  private static Tuple watched(String name, List<WeakReference<Object>> payloads) {
    Tuple tuple = Tuple.of(name, 1, List.of(name));
    payloads.add(new WeakReference<>(tuple.get(2)));
    return tuple;
  }
}
