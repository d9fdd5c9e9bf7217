package dev.dengon.examples;

import static dev.dengon.Match.bind;

import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A join of four tuples from one template. The variable makes the players share a region, and the
 * space's order seats those who have waited longest.
 */
final class Matchmaking {
  private static final int SEATS = 4;
  private static final int PLAYERS = 30;
  private static final List<String> REGIONS = List.of("asia", "europe", "americas");

  private Matchmaking() {}

  static void run(Space space, Report report) throws InterruptedException {
    Random random = new Random(1);
    List<Tuple> players =
        IntStream.range(0, PLAYERS)
            .mapToObj(id -> Tuple.of("player", REGIONS.get(random.nextInt(REGIONS.size())), id))
            .toList();
    Set<Tuple> expected = seatSequentially(players);

    Template player = Template.of("player", bind("region"), Long.class);
    List<Input> table = Collections.nCopies(SEATS, Input.take(player));
    Workers.Handler host = claim -> claim.write(game(claim.tuples()));
    Set<Tuple> games = new HashSet<>();
    try (var _ = Workers.start(space, table, WorkerOptions.DEFAULT.withConcurrency(2), host)) {
      players.forEach(space::write);
      for (int i = 0; i < expected.size(); i++) {
        Tuple game = space.take(Template.of("game", String.class, List.class));
        report.say("game in " + game.get(1) + " for players " + game.get(2));
        games.add(game);
      }
    }

    report.check("the same games as the sequential result", games, expected);
    long unseated = PLAYERS - (long) SEATS * expected.size();
    report.check(unseated + " players still wait", space.count(player), unseated);
  }

  private static Tuple game(List<Tuple> players) {
    List<Long> ids = players.stream().map(player -> player.getLong(2)).toList();
    return Tuple.of("game", players.getFirst().get(1), ids);
  }

  private static Set<Tuple> seatSequentially(List<Tuple> players) {
    Set<Tuple> games = new HashSet<>();
    Map<String, List<Tuple>> lobbies = new HashMap<>();
    for (Tuple player : players) {
      List<Tuple> lobby = lobbies.computeIfAbsent(player.getString(1), _ -> new ArrayList<>());
      lobby.add(player);
      if (lobby.size() == SEATS) {
        games.add(game(lobby));
        lobby.clear();
      }
    }
    return games;
  }
}
