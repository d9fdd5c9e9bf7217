package dev.dengon.acceptance.contract;

import static dev.dengon.Match.atLeast;
import static dev.dengon.Match.bind;
import static dev.dengon.Match.has;
import static dev.dengon.Match.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.RecordTemplate;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.UnusableTupleException;
import dev.dengon.acceptance.support.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordsTest extends Contract {
  enum Size {
    SMALL,
    LARGE
  }

  record Address(String city, int floor) {}

  record Order(long id, Size size, double price, Address to, List<String> items, String note) {}

  private static final RecordTemplate<Order> ORDERS = Template.forRecord(Order.class);

  private static Order order(long id, Size size, double price) {
    return new Order(id, size, price, new Address("京都", 2), List.of("teapot"), null);
  }

  @Test
  void aRecordComesBackEqual() throws InterruptedException {
    Order order = order(1, Size.SMALL, 9.5);
    space.write(order);

    assertThat(other.count(Template.of("Order", 1, "SMALL", rest()))).isOne();
    assertThat(other.read(ORDERS)).isEqualTo(order);
    assertThat(other.take(ORDERS, LONG)).contains(order);
    assertThat(other.tryRead(ORDERS)).isEmpty();
  }

  @Test
  void typedTemplatesMatchOnComponents() {
    Order wanted = order(3, Size.LARGE, 20);
    List.of(order(1, Size.SMALL, 20), order(2, Size.LARGE, 5), wanted).forEach(space::write);
    space.write(new Address("Oslo", 1));

    assertThat(other.count(ORDERS.where(Order::to, has("city", "京都")))).isEqualTo(3);
    assertThat(
            other.takeAll(ORDERS.where(Order::size, Size.LARGE).where(Order::price, atLeast(10))))
        .containsExactly(wanted);
  }

  @Test
  void aTupleThatDoesNotFitTheRecordIsHandedOverInTheException() {
    Tuple unfit = Tuple.of("Order", 2, "HUGE", 1.0, null, null, null);
    space.write(order(1, Size.SMALL, 1));
    space.write(unfit);

    assertThatThrownBy(() -> other.takeAll(ORDERS))
        .hasMessageContaining("size")
        .isInstanceOfSatisfying(
            UnusableTupleException.class, e -> assertThat(e.tuples()).hasSize(2).endsWith(unfit));
  }

  @Test
  void aClaimTakesRecords() throws InterruptedException {
    space.write(order(7, Size.SMALL, 1));

    try (Claim claim = other.claim(ORDERS.where(Order::id, bind("id")).template())) {
      assertThat(claim.tuple().as(Order.class)).isEqualTo(order(7, Size.SMALL, 1));
      assertThat(claim.get("id", Integer.class)).isEqualTo(7);
    }
  }
}
