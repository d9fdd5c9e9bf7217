package dev.dengon.acceptance.contract;

import static dev.dengon.Match.above;
import static dev.dengon.Match.eq;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import dev.dengon.acceptance.support.Contract;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class ValuesTest extends Contract {
  private static List<Object> values() {
    List<Object> values = new ArrayList<>();
    Collections.addAll(values, null, true, false, Long.MIN_VALUE, Long.MAX_VALUE);
    for (int bits : new int[] {0, 5, 7, 8, 15, 16, 31, 32, 53}) {
      Collections.addAll(values, (1L << bits) - 1, 1L << bits, -(1L << bits), -(1L << bits) - 1);
    }
    Collections.addAll(values, 0.1, 1.0, -0.0, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN);
    Collections.addAll(values, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    Collections.addAll(values, "伝言", "😀", "a\0b", "\r\n", "\uFEFFmarked", "\uFFFD");
    for (int size : new int[] {0, 1, 2, 4, 8, 15, 16, 31, 32, 255, 256, 65_535, 65_536}) {
      values.add("x".repeat(size));
      values.add("é".repeat(size));
      values.add(Bytes.of(new byte[size]));
      values.add(new Extension(size % 2 == 0 ? 127 : -128, Bytes.of(new byte[size])));
      values.add(nCopies(size, 7L));
    }
    Collections.addAll(values, Instant.EPOCH, Instant.MIN, Instant.MAX);
    values.add(Instant.ofEpochSecond(-1, 999_999_999));
    values.add(Instant.ofEpochSecond(1L << 32));
    values.add(Instant.ofEpochSecond((1L << 34) - 1, 1));
    values.add(Instant.ofEpochSecond(1L << 34));
    values.add(Map.of());
    values.add(Map.of("$type", "int"));
    values.add(Collections.singletonMap(null, null));
    values.add(Map.of(1L, List.of(Map.of(List.of(2.5), "deep")), true, Instant.EPOCH));
    return values;
  }

  @Test
  void everyValueComesBackAsItWasAndIsFoundByEquality() {
    for (Object value : values()) {
      space.write(Tuple.of("value", value));

      Tuple taken = other.tryTake(Template.of("value", eq(value))).orElseThrow();

      assertThat(taken.get(1)).isEqualTo(value);
      assertThat(ValueType.of(taken.get(1))).isEqualTo(ValueType.of(value));
    }
    assertThat(contents()).isEmpty();
  }

  @Test
  void equalityAmongManyValuesFindsWhatAPlainComparisonFinds() {
    List<Tuple> tuples = values().stream().map(value -> Tuple.of("value", value)).toList();
    space.writeAll(tuples);

    for (Tuple tuple : tuples) {
      assertThat(other.count(Template.exactly(tuple)))
          .as("%s", tuple)
          .isEqualTo(Collections.frequency(tuples, tuple));
    }
  }

  @Test
  void numbersAreEqualByValueAndKeepTheirType() {
    space.writeAll(List.of(Tuple.of(1), Tuple.of(1.0), Tuple.of("1"), Tuple.of(true)));

    assertThat(other.readAll(Template.of(1.0))).map(t -> t.get(0)).containsExactly(1L, 1.0);
    assertThat(other.readAll(Template.of(1))).map(t -> t.get(0)).containsExactly(1L, 1.0);
  }

  @Test
  void largeIntegersAreNotRoundedToFloats() {
    space.writeAll(List.of(Tuple.of((1L << 53) + 1), Tuple.of(Long.MAX_VALUE)));

    assertThat(other.count(Template.of(0x1p53))).isZero();
    assertThat(other.count(Template.of(0x1p63))).isZero();
    assertThat(other.count(Template.of(above(0x1p53)))).isEqualTo(2);
  }

  @Test
  void mapsAreEqualInAnyOrderAndNumbersInsideThemByValue() {
    space.write(Tuple.of(new TreeMap<>(Map.of("a", 1, "b", List.of(2)))));

    Map<String, Object> reversed =
        new TreeMap<String, Object>(Map.of("a", 1.0, "b", List.of(2.0))).descendingMap();

    assertThat(other.count(Template.of(reversed))).isOne();
  }

  @Test
  void nothingThatACallerDoesChangesWhatIsStored() {
    byte[] bytes = {1, 2};
    List<Object> list = new ArrayList<>(List.of("a"));
    space.write(Tuple.of(bytes, list, Map.of("list", list)));

    bytes[0] = 9;
    list.add("b");
    Tuple read = other.tryRead(Template.all()).orElseThrow();
    read.getBytes(0)[1] = 9;

    assertThatThrownBy(() -> read.getList(1).clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> read.getMap(2).clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(contents())
        .containsExactly(Tuple.of(new byte[] {1, 2}, List.of("a"), Map.of("list", List.of("a"))));
  }

  @Test
  void equalTuplesAccumulate() {
    Tuple same = job(1);
    space.writeAll(nCopies(3, same));

    assertThat(other.tryTake(JOB)).contains(same);
    assertThat(contents()).containsExactly(same, same);
  }

  @Test
  void theEmptyTupleIsATuple() {
    space.writeAll(List.of(job(1), Tuple.of()));

    assertThat(other.count(Template.all())).isEqualTo(2);
    assertThat(other.takeAll(Template.of())).containsExactly(Tuple.of());
  }

  @Test
  void aNullArgumentIsTheCallersErrorAndHarmsNothing() {
    space.write(job(1));

    for (Callable<?> call :
        List.<Callable<?>>of(
            () -> space.write((Tuple) null),
            () -> space.writeAll(Arrays.asList(job(2), null)),
            () -> space.writeIfAbsent(null, job(2)),
            () -> space.replace(JOB, null),
            () -> space.take((Template) null),
            () -> space.take(JOB, null),
            () -> space.takeIfExists(null, LONG),
            () -> space.claim(List.of(Input.take(JOB)), null),
            () -> space.exchange(List.of(Input.take(JOB)), List.of(Output.of(1).with(null))))) {
      assertThatThrownBy(call::call).isInstanceOf(NullPointerException.class);
    }

    assertThat(space.readAll(JOB)).containsExactly(job(1));
  }
}
