package dev.dengon.examples;

import dev.dengon.Space;
import dev.dengon.patterns.Counter;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Web servers count page views. Whichever sees a page first creates its counter, and only once. */
final class WebCounter {
  private static final List<String> PAGES = List.of("/", "/about", "/shop", "/shop/teapot");
  private static final int SERVERS = 8;

  private WebCounter() {}

  static void run(Space space, Report report) throws InterruptedException {
    List<String> views = new Random(1).ints(2000, 0, PAGES.size()).mapToObj(PAGES::get).toList();

    Parallel.run(
        SERVERS,
        server -> {
          for (int i = server; i < views.size(); i += SERVERS) {
            Counter.open(space, views.get(i)).increment();
          }
        });

    for (String page : PAGES) {
      long counted = Counter.open(space, page).get();
      long expected = Collections.frequency(views, page);
      report.check(page + " has " + expected + " views", counted, expected);
    }
  }
}
