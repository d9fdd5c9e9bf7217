package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Bytes;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.journal.Peer;
import dev.dengon.journal.Sequencer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnsweredRequestsTest {
  @TempDir Path root;

  private static final class Client implements Peer {
    final CompletableFuture<Welcome> welcome = new CompletableFuture<>();
    final CompletableFuture<Reply> reply = new CompletableFuture<>();

    Client(FileSpaces spaces, long id, Bytes secret, Command... commands) {
      spaces.edge.execute(
          () -> {
            Sequencer sequencer = spaces.edge.sequencerOf("default");
            sequencer.begin();
            long connection =
                sequencer.greet(this, new Hello("default", "", 10_000, id, secret, 0));
            for (Command command : commands) {
              sequencer.append(new Event.Ask(connection, Event.Ask.Kind.COMMAND, 1, 0, 0, command));
            }
            sequencer.flush();
          });
    }

    @Override
    public void welcome(Welcome given) {
      welcome.complete(given);
    }

    @Override
    public void send(long requestId, Reply given, boolean kept) {
      reply.complete(given);
    }

    @Override
    public void close(Reply.Failure reason) {
      welcome.completeExceptionally(new AssertionError(reason));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReplyThatNeverArrivedIsGivenAgainAfterACrash(boolean fromSnapshot) throws Exception {
    Reply taken = new Reply.Tuples(List.of(Tuple.of("job")));
    Welcome first;
    try (FileSpaces spaces = Directories.open(root.resolve("data"), new StillClock());
        Space space = spaces.open("default")) {
      space.write(Tuple.of("job"));
      Command take = new Command.Fetch(Template.of("job"), true, 1, false, 0);
      Client client = new Client(spaces, 0, Bytes.of(new byte[0]), take);
      first = client.welcome.get();
      assertThat(client.reply.get()).isEqualTo(taken);
      if (fromSnapshot) {
        Directories.snapshot(spaces);
      }
      Directories.copy(root.resolve("data"), root.resolve("crashed"));
    }
    try (FileSpaces spaces = Directories.open(root.resolve("crashed"), new StillClock())) {
      Client client = new Client(spaces, first.client(), first.secret());
      assertThat(client.welcome.get().missed()).isOne();
      assertThat(client.reply.get()).isEqualTo(taken);
    }
  }
}
