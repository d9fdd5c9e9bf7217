package dev.dengon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private record Part(String name, int count) {
    Part {
      if (count < 0) {
        throw new IllegalArgumentException("a negative count");
      }
    }
  }

  private record Order(
      UUID id,
      double price,
      TimeUnit unit,
      List<Part> parts,
      Map<Integer, List<Short>> sizes,
      Instant due,
      String note) {}

  @SuppressWarnings("ArrayRecordComponent") // Arrays are what it is there to test.
  private record Grid(List<Integer>[] rows, List<? extends Part> parts) {}

  private static final Order ORDER =
      new Order(
          new UUID(1, 2),
          9.5,
          TimeUnit.DAYS,
          List.of(new Part("lid", 2)),
          Map.of(1, List.of((short) 3)),
          Instant.EPOCH,
          null);

  @Test
  void aRecordIsItsNameAndComponentsAndComesBackEqual() {
    Tuple tuple = Tuple.from(ORDER);

    assertThat(tuple)
        .isEqualTo(
            Tuple.of(
                "Order",
                ORDER.id().toString(),
                9.5,
                "DAYS",
                List.of(Map.of("name", "lid", "count", 2)),
                Map.of(1, List.of(3)),
                Instant.EPOCH,
                null));
    assertThat(tuple.as(Order.class)).isEqualTo(ORDER);
  }

  @Test
  void genericArraysAndWildcardsComeBackWithTheirElementTypes() {
    Grid grid = Tuple.of("Grid", List.of(List.of(1, 2)), ORDER.parts()).as(Grid.class);

    assertThat(grid.rows()[0]).isEqualTo(List.of(1, 2));
    assertThat(grid.parts()).isEqualTo(ORDER.parts());
  }

  @Test
  void aTupleThatDoesNotFitNamesTheComponent() {
    Map.of(
            Tuple.of("Part", "lid"), "is no Part, which looks like (\"Part\", _, int)",
            Tuple.of("Part", 1, 1), "Part.name holds the int 1, which is no String",
            Tuple.of("Part", "lid", null), "Part.count holds null",
            Tuple.of("Part", "lid", 1L << 40), "Part.count holds the int 1099511627776",
            Tuple.of("Part", "lid", -1), "a negative count")
        .forEach(
            (tuple, cause) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> tuple.as(Part.class))
                    .withMessageContaining(cause));
  }

  @Test
  void aTypedTemplateNarrowsOneComponentAtATime() {
    RecordTemplate<Order> orders = Template.forRecord(Order.class);
    Tuple tuple = Tuple.from(ORDER);

    assertThat(orders.template().matches(tuple)).isTrue();
    assertThat(
            orders
                .where(Order::id, ORDER.id())
                .where(Order::unit, TimeUnit.DAYS)
                .template()
                .matches(tuple))
        .isTrue();
    assertThat(
            orders
                .where(Order::id, ORDER.id())
                .where(Order::price, Match.atLeast(10))
                .template()
                .matches(tuple))
        .isFalse();
  }

  @Test
  void aTypedTemplateRefusesWhatCouldNeverMatch() {
    RecordTemplate<Part> parts = Template.forRecord(Part.class);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> parts.where(Part::count, "2"))
        .withMessageContaining("Part.count");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parts.where(part -> part.count() + 1, 2))
        .withMessageContaining("method reference");
  }
}
