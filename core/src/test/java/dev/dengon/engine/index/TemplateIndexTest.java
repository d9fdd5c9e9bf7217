package dev.dengon.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Match;
import dev.dengon.RandomTuples;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class TemplateIndexTest {
  private static final class Owner {
    Template template;
    long rank;
    TemplateIndex.Filing<Owner> filing;
  }

  @Test
  void yieldsEveryMatchingTemplateInOrderOfRank() {
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      RandomTuples tuples = new RandomTuples(random, seed % 2 == 0 ? 4 : 200);
      TemplateIndex<Owner> index = new TemplateIndex<>();
      List<Owner> owners = new ArrayList<>();
      for (int step = 0; step < 4000 || !owners.isEmpty(); step++) {
        long rank = (long) random.nextInt(1000) << 32 | step;
        int choice = random.nextInt(10);
        if (owners.isEmpty() || choice < (step < 4000 ? 6 : 1)) {
          Owner owner = new Owner();
          owner.template = tuples.templateNear(tuples.tuple());
          owner.rank = rank;
          owner.filing = index.add(owner.template, owner, rank);
          owners.add(owner);
        } else if (choice == 6) {
          Owner owner = tuples.pick(owners);
          owner.rank = rank;
          owner.filing = index.rerank(owner.filing, rank);
        } else {
          index.remove(owners.remove(random.nextInt(owners.size())).filing);
        }
        if (step % 10 == 0) {
          Tuple tuple = tuples.tuple();
          Predicate<Owner> matches = owner -> owner.template.matches(tuple);
          assertThat(index.candidates(tuple).filter(matches).toList())
              .as("seed %d, %s", seed, tuple)
              .isEqualTo(
                  owners.stream()
                      .filter(matches)
                      .sorted(Comparator.comparingLong(owner -> owner.rank))
                      .toList());
        }
      }
      assertThat(index.isEmpty()).as("seed %d", seed).isTrue();
    }
  }

  @Test
  void yieldsOnlyTheRangesThatHoldTheValue() {
    Random random = new Random(0);
    TemplateIndex<Template> index = new TemplateIndex<>();
    List<Template> templates = new ArrayList<>();
    for (int rank = 0; rank < 20_000; rank++) {
      // Rising bounds would make a list of a tree that did not keep its balance.
      Match range =
          rank % 100 == 0
              ? Match.atLeast(rank)
              : rank % 100 == 1
                  ? Match.atMost(rank)
                  : Match.between(rank, rank + random.nextInt(50));
      templates.add(Template.of("price", range));
      index.add(templates.getLast(), templates.getLast(), rank);
    }

    for (int value = -1; value < 21_000; value += 499) {
      Tuple tuple = Tuple.of("price", value);
      assertThat(index.candidates(tuple).toList())
          .isEqualTo(templates.stream().filter(template -> template.matches(tuple)).toList());
    }
  }
}
