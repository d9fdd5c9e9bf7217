package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * The space as a message box. Neither side needs to be there when the other comes by, and each
 * recipient gets its own messages, oldest first.
 */
final class MessageBox {
  private static final List<String> PEOPLE = List.of("Aiko", "Björn", "Chidi");
  private static final List<String> TEXTS = List.of("hello", "tea at four?", "またね");

  private MessageBox() {}

  static void run(Space space, Report report) throws InterruptedException {
    Parallel.run(
        PEOPLE.size(),
        index -> {
          String me = PEOPLE.get(index);
          String neighbour = PEOPLE.get((index + 1) % PEOPLE.size());
          for (String text : TEXTS) {
            space.write(Tuple.of("message", neighbour, text));
          }

          List<String> received = new ArrayList<>();
          while (received.size() < TEXTS.size()) {
            received.add(space.take(Template.of("message", me, String.class)).getString(2));
          }
          report.check(me + " received " + TEXTS + " in order", received, TEXTS);
        });
    report.check("the box is empty", space.count(Template.all()), 0L);
  }
}
