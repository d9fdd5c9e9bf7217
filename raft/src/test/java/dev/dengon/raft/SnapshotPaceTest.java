package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SnapshotPaceTest {
  private static final int MIB = 1 << 20;

  private final SnapshotPace pace = new SnapshotPace();

  @Test
  void aLargerSnapshotWaitsForMoreLog() {
    assertThat(mebibytesUntilDue(0)).isEqualTo(16);
    pace.trying();
    pace.have(200 * MIB, 500 * MIB);
    assertThat(mebibytesUntilDue(500 * MIB)).isEqualTo(100);
  }

  @Test
  void aDrainedSpaceDoesNotWaitForThat() {
    pace.have(200 * MIB, 500 * MIB);
    assertThat(mebibytesUntilDue(MIB)).isEqualTo(16);
  }

  @Test
  void aFailureIsNotTriedAgainAtOnce() {
    mebibytesUntilDue(0);
    pace.trying();
    assertThat(mebibytesUntilDue(0)).isEqualTo(16);
  }

  @Test
  void slowEntriesCountThoughTheyAreShort() {
    assertThat(pace.isDueAfter(10, 2_000_000_000, 0)).isTrue();
  }

  @Test
  void aStopTakesOnlyASnapshotThatIsQuickAndOfUse() {
    assertThat(pace.isDueAtStop(MIB)).isFalse();
    pace.isDueAfter(2 * MIB, 0, MIB);
    assertThat(pace.isDueAtStop(MIB)).isTrue();
    assertThat(pace.isDueAtStop(1000 * MIB)).isFalse();
  }

  private int mebibytesUntilDue(long storedBytes) {
    int count = 1;
    while (!pace.isDueAfter(MIB, 0, storedBytes)) {
      count++;
    }
    return count;
  }
}
