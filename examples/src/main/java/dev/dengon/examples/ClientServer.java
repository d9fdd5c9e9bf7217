package dev.dengon.examples;

import dev.dengon.Claim;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * Requests and replies as records. Any server may answer, and the request's id leads the reply back
 * to the client that waits for it.
 */
final class ClientServer {
  private static final int CLIENTS = 5;

  record Request(UUID id, String text) {}

  record Reply(UUID id, String text) {}

  private ClientServer() {}

  static void run(Space space, Report report) throws InterruptedException {
    Template requests = Template.forRecord(Request.class).template();
    WorkerOptions servers = WorkerOptions.DEFAULT.withConcurrency(3);

    try (var _ = Workers.start(space, requests, servers, ClientServer::serve)) {
      Parallel.run(
          CLIENTS,
          client -> {
            List<String> replies = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
              String text = "question " + i + " of client " + client;
              replies.add(call(space, text));
              expected.add(shout(text));
            }
            report.check("client " + client + " got its own 20 replies", replies, expected);
          });
    }
  }

  private static String call(Space space, String text) throws InterruptedException {
    UUID id = UUID.randomUUID();
    space.write(new Request(id, text));
    return space.take(Template.forRecord(Reply.class).where(Reply::id, id)).text();
  }

  private static void serve(Claim claim) {
    Request request = claim.tuple().as(Request.class);
    claim.write(new Reply(request.id(), shout(request.text())));
  }

  private static String shout(String text) {
    return text.toUpperCase(Locale.ROOT);
  }
}
