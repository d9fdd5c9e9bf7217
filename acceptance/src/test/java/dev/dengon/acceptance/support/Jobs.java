package dev.dengon.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The tuples that most tests use: {@code ("job", N)} and {@code ("done", N)}. */
public final class Jobs {
  public static final Template JOB = Template.of("job", Long.class);
  public static final Template DONE = Template.of("done", Long.class);

  private Jobs() {}

  public static Tuple job(long number) {
    return Tuple.of("job", number);
  }

  public static Tuple done(long number) {
    return Tuple.of("done", number);
  }

  /** Returns the jobs numbered from 0. */
  public static List<Tuple> jobs(int count) {
    return IntStream.range(0, count).mapToObj(Jobs::job).toList();
  }

  /** Checks that the tuples carry each number below {@code count} once, in linear time. */
  public static void assertEachOnce(Collection<Tuple> tuples, int count) {
    Map<Integer, Integer> surplus = new TreeMap<>();
    IntStream.range(0, count).forEach(number -> surplus.put(number, -1));
    tuples.forEach(tuple -> surplus.merge(tuple.getInt(1), 1, Integer::sum));
    surplus.values().removeIf(difference -> difference == 0);
    assertThat(surplus).as("numbers that were lost (-1) or doubled").isEmpty();
  }
}
