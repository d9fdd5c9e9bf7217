package dev.dengon.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogTest {
  @Test
  void namesAreDistinctFromEachOtherAndFromGroups() {
    assertThat(Catalog.ALL.stream().map(Workload::name))
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(Catalog.ALL.stream().map(Workload::group).toList());
  }

  @Test
  void selectsByNameAndGroupInTheOrderAskedAndEachOnce() {
    assertThat(Catalog.select(List.of("shell", "grid", "shell-write")))
        .extracting(Workload::name)
        .containsExactly("shell-write", "grid");
    assertThat(Catalog.select(List.of()))
        .doesNotContainAnyElementsOf(Catalog.select(List.of(Catalog.LONG)))
        .hasSize(Catalog.ALL.size() - Catalog.select(List.of(Catalog.LONG)).size());
  }

  @Test
  void badInputExitsWithTwoBeforeAnythingRuns() throws Exception {
    assertThat(Main.run("memory", "no-such-workload")).isEqualTo(2);
    assertThat(Main.run("--windows", "0")).isEqualTo(2);
    assertThat(Main.run("--window", "soon")).isEqualTo(2);
  }
}
