package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.acceptance.faults.JobLedger.Output;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobLedgerTest {
  private static final Output SURE = new Output(1, 10);
  private static final Output UNSURE = new Output(1, 11);

  private final JobLedger ledger = new JobLedger();

  @BeforeEach
  void writeAJob() {
    ledger.wrote(1, true);
    ledger.committed(UNSURE, false);
  }

  @Test
  void whatHasAnUnknownOutcomeMayHaveHappenedOrNot() {
    ledger.wrote(2, false);
    assertThat(ledger.violations(List.of(UNSURE))).isEmpty();
    ledger.committed(SURE, true);
    assertThat(ledger.violations(List.of(SURE))).isEmpty();
  }

  @Test
  void aJobNeedsExactlyOneOutput() {
    assertThat(ledger.violations(List.of())).containsExactly("lost: job 1");
    ledger.committed(SURE, true);
    assertThat(ledger.violations(List.of(SURE, UNSURE))).containsExactly("done twice: job 1");
  }

  @Test
  void theOutputIsTheOneThatWasAcknowledged() {
    assertThat(ledger.violations(List.of(SURE))).containsExactly("never committed: " + SURE);
    ledger.committed(SURE, true);
    assertThat(ledger.violations(List.of(UNSURE))).containsExactly("lost: " + SURE);
  }

  @Test
  void aRefusedJobIsNeverDone() {
    assertThat(ledger.violations(List.of(UNSURE, new Output(2, 12))))
        .containsExactly("never written: job 2");
  }
}
