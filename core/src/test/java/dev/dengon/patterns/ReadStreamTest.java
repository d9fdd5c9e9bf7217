package dev.dengon.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.ReadStream.Gap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadStreamTest extends Clients {
  private static final Duration LONG = Duration.ofHours(1);

  @Test
  void everyReaderSeesEveryElementInOneOrder() throws Exception {
    List<List<ReadStream.Item>> seen =
        inClients(
            4,
            (client, index) -> {
              ReadStream stream = ReadStream.open(client, "s", LONG);
              ReadStream.Reader reader = stream.readFrom(0);
              List<ReadStream.Item> items = new ArrayList<>();
              for (int i = 0; i < 200; i++) {
                if (i < 50) {
                  stream.append(Tuple.of(index, i));
                }
                items.add(reader.next());
              }
              return items;
            });

    assertThat(seen).containsOnly(seen.getFirst());
    assertThat(seen.getFirst().stream().map(item -> ((Element) item).position()))
        .isEqualTo(upTo(200));
  }

  @Test
  void aSlowReaderIsToldOfEachGapEvenAtTheEnd() throws Exception {
    ReadStream fleeting = ReadStream.open(space, "s", Duration.ofMillis(1));
    ReadStream lasting = ReadStream.open(space, "s", LONG);
    for (ReadStream stream : List.of(fleeting, fleeting, lasting, fleeting)) {
      stream.append(Tuple.of("x"));
    }
    eventually(() -> space.count(Template.of("read-stream.element", Match.rest())) == 1);

    ReadStream.Reader reader = lasting.readFrom(0);
    assertThat(List.of(reader.next(), reader.next(), reader.next()))
        .containsExactly(new Gap(0, 2), new Element(2, Tuple.of("x")), new Gap(3, 1));
    assertThat(reader.next(Duration.ZERO)).isEmpty();
    lasting.append(Tuple.of("y"));
    assertThat(reader.next(Duration.ZERO)).contains(new Element(4, Tuple.of("y")));
  }
}
