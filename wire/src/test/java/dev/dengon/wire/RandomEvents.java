package dev.dengon.wire;

import dev.dengon.Bytes;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Event.Ask.Kind;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A seeded history of clients that come, go and work. It hears the answers, to aim at what exists.
 */
final class RandomEvents {
  private static final Bytes SECRET = Bytes.of(new byte[] {7});

  private static final class Client {
    long connection;
    long id;
    long received;
    long acknowledged;
    final List<Long> transactions = new ArrayList<>();
  }

  private final Random random;
  private final ContendingCommands commands;
  private final List<Client> clients = Stream.generate(Client::new).limit(5).toList();
  private final List<Long> begins = new ArrayList<>();
  private long time = 1_800_000_000_000_000_000L;
  private long serial;
  private long lastId;

  RandomEvents(long seed) {
    random = new Random(seed);
    commands = new ContendingCommands(random);
  }

  Event next() {
    if (serial++ == 0 || commands.oneIn(300)) {
      clients.forEach(client -> client.connection = 0);
      return new Event.NewTerm(pass(commands.oneOf(0, 500)), limits());
    } else if (commands.oneIn(16)) {
      boolean outage = commands.oneIn(20);
      // Round numbers, so that timers often fall due together.
      return new Event.Time(pass(outage ? 600 : commands.oneOf(10, 50, 100)), outage);
    } else if (commands.oneIn(150)) {
      return new Event.Room(commands.oneOf(0L, 2000L, 4000L, Long.MAX_VALUE), "the disk is full");
    }
    Client client = clients.get(random.nextInt(clients.size()));
    return client.connection == 0 ? greet(client) : act(client);
  }

  private long pass(int millis) {
    time += millis * 1_000_000L;
    return time;
  }

  private Limits limits() {
    return Limits.DEFAULT
        .with(Limit.MEMORY, commands.oneOf(8000, 30_000, 1 << 20))
        .with(Limit.JOIN_WORK, commands.oneOf(6, 15, 1000))
        .with(Limit.TRANSACTIONS, commands.oneOf(6, 1000));
  }

  private Event greet(Client client) {
    client.connection = serial;
    client.id = commands.oneIn(5) ? 0 : client.id;
    String space = ContendingCommands.SPACES.get(clients.indexOf(client));
    return new Event.Greet(
        serial,
        new Hello(
            space,
            "client " + serial,
            commands.oneOf(100, 500, 5000),
            client.id,
            SECRET,
            client.received),
        SECRET);
  }

  private Event act(Client client) {
    long connection = client.connection;
    client.acknowledged = commands.oneIn(4) ? client.received : client.acknowledged;
    if (commands.oneIn(60)) {
      client.connection = 0;
      // As if the last replies had been lost on the way.
      client.received = client.acknowledged;
      return commands.oneIn(4)
          ? ask(connection, Kind.GOODBYE, serial)
          : new Event.HangUp(connection);
    } else if (commands.oneIn(25)) {
      return commands.oneOf(
          new Event.Heard(connection),
          ask(connection, Kind.PING, serial),
          ask(connection, Kind.WITHDRAW, Math.max(1, serial - random.nextInt(20))));
    }
    // Now and then it joins in another client's transaction.
    List<Long> open = (commands.oneIn(8) ? clients.getFirst() : client).transactions;
    long transaction =
        open.isEmpty() || commands.oneIn(2) ? 0 : open.get(random.nextInt(open.size()));
    Command command =
        transaction != 0 ? commands.within() : commands.outside(lastId - random.nextInt(6));
    if (command instanceof Command.Begin) {
      begins.add(serial);
    } else if (command instanceof Command.Commit || command instanceof Command.Abort) {
      open.remove(Long.valueOf(transaction));
    }
    return new Event.Ask(
        connection, Kind.COMMAND, serial, client.acknowledged, transaction, command);
  }

  private static Event ask(long connection, Kind kind, long id) {
    return new Event.Ask(connection, kind, id, 0, 0, null);
  }

  void hear(Transcript.Said said) {
    clients.stream()
        .filter(client -> client.connection == said.connection())
        .forEach(client -> hear(client, said));
  }

  private void hear(Client client, Transcript.Said said) {
    client.received += said.kept() ? 1 : 0;
    switch (said.content()) {
      case Welcome welcome when welcome.client() != client.id -> {
        client.id = welcome.client();
        client.received = 0;
        client.acknowledged = 0;
      }
      case Transcript.Closed _ -> client.connection = 0;
      case Reply.Claimed claimed -> opened(client, claimed.transaction());
      case Reply.Committed(long _, Reply.Claimed next) when next != null ->
          opened(client, next.transaction());
      case Reply.Numeric(long id) when begins.contains(said.requestId()) -> opened(client, id);
      case Reply.Numeric(long id) -> lastId = Math.max(lastId, id);
      default -> {}
    }
  }

  private static void opened(Client client, long transaction) {
    client.transactions.add(transaction);
    if (client.transactions.size() > 2) {
      client.transactions.removeFirst();
    }
  }
}
