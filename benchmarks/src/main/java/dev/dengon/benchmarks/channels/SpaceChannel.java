package dev.dengon.benchmarks.channels;

import static dev.dengon.Match.any;

import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.harness.Check;
import java.util.ArrayList;
import java.util.List;

/** Writes and takes tuples {@code (name, id, payload)}. */
public class SpaceChannel implements Channel.Batching {
  final Space space;
  final Template template;
  private final String name;

  public SpaceChannel(Space space, String name) {
    this.space = space;
    this.name = name;
    this.template = Template.of(name, any(), any());
  }

  /** Returns the counts of a space that is the only one in its server or its {@code mem:}. */
  public static Status.Summary summary(Space space) {
    return space.admin().spaces().getFirst();
  }

  @Override
  public void put(long id) {
    space.write(Tuple.of(name, id, Payload.BYTES));
  }

  @Override
  public long take() throws InterruptedException {
    return Payload.idOf(space.take(template));
  }

  @Override
  public void putAll(long firstId, int count) {
    List<Tuple> tuples = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      tuples.add(Tuple.of(name, firstId + i, Payload.BYTES));
    }
    space.writeAll(tuples);
  }

  @Override
  public long takeAll(int count) {
    long sum = 0;
    for (Tuple tuple : space.takeAll(template, count)) {
      sum += Payload.idOf(tuple);
    }
    return sum;
  }

  @Override
  public void checkEmpty() {
    Status.Summary summary = space.admin().status().summary();
    Check.equal(0, summary.available() + summary.held(), "tuples left");
  }
}
