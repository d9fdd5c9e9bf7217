package dev.dengon.acceptance.contract;

import static dev.dengon.Match.any;
import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.between;
import static dev.dengon.Match.oneOf;
import static dev.dengon.Match.regex;
import static dev.dengon.Match.rest;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Contract;
import dev.dengon.acceptance.support.Jobs;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderTest extends Contract {
  @Test
  void theHighestPriorityWinsAndThenTheOldest() {
    int[] priorities = {0, Integer.MIN_VALUE, 5, 0, Integer.MAX_VALUE, 5, -1};
    for (int i = 0; i < priorities.length; i++) {
      space.write(job(i), PLAIN.withPriority(priorities[i]));
    }
    List<Tuple> expected = IntStream.of(4, 2, 5, 0, 3, 6, 1).mapToObj(Jobs::job).toList();

    assertThat(other.readAll(JOB)).isEqualTo(expected);
    assertThat(other.readAll(Template.of("job", atLeast(0)))).isEqualTo(expected);
    assertThat(other.readAll(JOB, 3)).isEqualTo(expected.subList(0, 3));
    for (Tuple next : expected) {
      assertThat(other.tryTake(JOB)).contains(next);
    }
  }

  @Test
  void aRangeOrAChoiceYieldsTheOldestAndNotTheSmallest() {
    space.writeAll(jobs(500).reversed());

    assertThat(other.tryTake(Template.of("job", between(10, 20)))).contains(job(20));
    assertThat(other.takeAll(Template.of("job", oneOf(1, 3, 2))))
        .containsExactly(job(3), job(2), job(1));
  }

  @Test
  void orderHoldsAcrossTuplesOfDifferentLengths() {
    space.writeAll(List.of(Tuple.of("a", 1, 2), Tuple.of("a"), Tuple.of("a", 3, 4)));
    space.write(Tuple.of("a", 5), PLAIN.withPriority(1));

    assertThat(other.takeAll(Template.of("a", rest()), 3))
        .containsExactly(Tuple.of("a", 5), Tuple.of("a", 1, 2), Tuple.of("a"));
  }

  @Test
  void aTupleThatIsPutBackKeepsItsPlace() {
    space.writeAll(jobs(4));
    Transaction first = taking(JOB);
    Transaction third = taking(Template.exactly(job(2)));
    space.write(job(4));

    first.abort();
    third.abort();

    assertThat(contents()).isEqualTo(jobs(5));
  }

  @Test
  void aWriteGoesToTheLongestWaitingTakerWhateverItsTemplate() {
    List<Call<Tuple>> takers =
        Stream.of(
                Template.of("job", atLeast(0)),
                Template.all(),
                Template.exactly(job(2)),
                Template.of(regex("j"), any()),
                JOB)
            .map(template -> blocked(() -> space.take(template)))
            .toList();

    other.writeAll(nCopies(2, job(2)));
    assertThat(takers.subList(0, 2)).map(Call::result).containsOnly(job(2));
    List.of(job(2), job(3), job(4)).forEach(other::write);

    assertThat(takers.subList(2, 5)).map(Call::result).containsExactly(job(2), job(3), job(4));
  }

  @Test
  void everyBlockedReaderSeesAWriteEvenIfATakerWaitedLonger() {
    Call<Tuple> before = blocked(() -> space.read(JOB));
    Call<Tuple> taker = blocked(() -> space.take(JOB));
    Call<Tuple> after = blocked(() -> space.read(Template.all()));

    other.write(job(1));

    assertThat(List.of(before, taker, after)).map(Call::result).containsOnly(job(1));
    assertThat(contents()).isEmpty();
  }

  @Test
  void aWaiterGetsTheBestOfABatchSinceTheBatchIsOneStep() {
    Call<Tuple> taker = blocked(() -> space.take(JOB));

    other.writeBatch(List.of(Write.of(job(1)), new Write(job(2), PLAIN.withPriority(1))));

    assertThat(taker.result()).isEqualTo(job(2));
  }

  @Test
  void aWaiterGetsTheFirstOfTheTuplesThatAnAbortPutsBack() {
    space.writeAll(jobs(2));
    Transaction holder = taking(Template.exactly(job(1)));
    assertThat(holder.tryTake(JOB)).contains(job(0));
    Call<Tuple> taker = blocked(() -> other.take(JOB));

    holder.abort();

    assertThat(taker.result()).isEqualTo(job(0));
  }
}
