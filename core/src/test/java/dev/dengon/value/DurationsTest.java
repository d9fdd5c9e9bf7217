package dev.dengon.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DurationsTest {
  @Test
  void parsesWhatPeopleType() {
    Map.of(
            "0",
            0L,
            "500ms",
            500L,
            "1.5s",
            1500L,
            " 1H 30M ",
            5_400_000L,
            "2 d",
            172_800_000L,
            "0.1ms",
            1L)
        .forEach(
            (text, millis) ->
                assertThat(Durations.parse(text).toMillis()).as(text).isEqualTo(millis));
  }

  @Test
  void refusesAnythingElseAndSaysWhatWouldDo() {
    for (String text :
        List.of("", "10", "-1s", "s", "1s2", "1 week", "1e3s", "99999999999999999999d")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Durations.parse(text))
          .withMessageContaining("\"" + text + "\"")
          .withMessageContaining("10s");
    }
  }

  @Test
  void roundsUpAndNeverOverflows() {
    Duration longest = ChronoUnit.FOREVER.getDuration();

    assertThat(Durations.toMillis(Duration.ofNanos(1))).isOne();
    assertThat(Durations.toMillis(longest.negated())).isZero();
    assertThat(Durations.toMillis(longest)).isEqualTo(Durations.FOREVER);
    assertThat(Durations.toMillis(null)).isEqualTo(Durations.FOREVER);
    assertThat(Durations.after(5, 2)).isEqualTo(2_000_005);
    assertThat(Durations.after(5, Long.MAX_VALUE - 1)).isEqualTo(Durations.FOREVER);
  }
}
