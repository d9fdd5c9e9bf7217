package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Space;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class InStreamTest extends Clients {
  @Test
  void eachElementGoesToOneConsumerInOrder() throws Exception {
    List<List<Element>> handled =
        inClients(
            8,
            (client, index) -> {
              InStream stream = InStream.open(client, "s");
              List<Element> elements = new ArrayList<>();
              for (int i = 0; i < 100; i++) {
                Tuple tuple = Tuple.of(index, i);
                elements.add(index < 4 ? new Element(stream.append(tuple), tuple) : stream.take());
              }
              return elements;
            });

    Comparator<Element> byPosition = Comparator.comparingLong(Element::position);
    assertThat(handled).allSatisfy(one -> assertThat(one).isSortedAccordingTo(byPosition));
    List<Element> taken =
        handled.stream().skip(4).flatMap(List::stream).sorted(byPosition).toList();
    assertThat(taken.stream().map(Element::position)).isEqualTo(upTo(400));
    assertThat(handled.stream().limit(4).flatMap(List::stream).sorted(byPosition)).isEqualTo(taken);
  }

  @Test
  void aClaimedElementReturnsToTheFrontWhenItsConsumerGoes() throws Exception {
    InStream stream = InStream.open(space, "s");
    stream.append(Tuple.of("first"));
    stream.append(Tuple.of("second"));
    try (Space consumer = newClient()) {
      consumer.claim(stream.template());
      assertThat(stream.size()).isEqualTo(1);
    }

    assertThat(stream.take(Duration.ZERO)).contains(new Element(0, Tuple.of("first")));
  }
}
