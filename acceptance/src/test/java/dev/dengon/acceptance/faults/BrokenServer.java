package dev.dengon.acceptance.faults;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.dengon.acceptance.support.Storages;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.engine.Outlet;
import dev.dengon.engine.Replica;
import dev.dengon.journal.Journal;
import dev.dengon.journal.Storage;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import dev.dengon.wire.Addresses;
import dev.dengon.wire.EventReader;
import dev.dengon.wire.EventWriter;
import dev.dengon.wire.MalformedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/** A single server with a flaw, for the checks to find. It takes the arguments of {@code serve}. */
final class BrokenServer implements Journal, Outlet {
  static final String FLAW = "dengon.test.flaw";

  enum Flaw {
    /** Shows that the others are caught for their flaw, and not for being this server. */
    NONE,
    /** Each batch is answered at once, and logged when enough has gathered. */
    ACKNOWLEDGES_BEFORE_LOGGING,
    /**
     * Each batch is logged before it is answered, and synced afterwards, when the next one comes.
     */
    ACKNOWLEDGES_BEFORE_SYNCING,
    /** A read may get the answer that the last read of its template got. */
    SERVES_STALE_READS
  }

  private record Request(long connection, long id) {}

  private final Flaw flaw = Flaw.valueOf(System.getProperty(FLAW));
  private final Path file;
  private final FileChannel log;
  private final EventWriter unlogged = new EventWriter();
  private final List<Event> unapplied = new ArrayList<>();
  private final Map<Request, String> reads = new HashMap<>();
  private final Map<String, Reply> lastAnswers = new HashMap<>();
  private final Replica replica = new Replica(this);
  private Listener listener;

  private BrokenServer(Path directory) throws IOException {
    file = Files.createDirectories(directory).resolve("log_all");
    log = FileChannel.open(file, CREATE, APPEND);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> words = List.of(args);
    Path directory = Path.of(words.get(words.indexOf("--data") + 1));
    InetSocketAddress listen = Addresses.parse(words.get(words.indexOf("--listen") + 1));
    Journal journal = new BrokenServer(directory);
    Storage storage =
        Storages.answering(
            Storage.inMemory(), Map.of("journals", List.of(journal), "journalOf", journal));
    Server server = Server.start(ServerOptions.DEFAULT.withListen(listen), storage);
    System.out.println("ready");
    server.awaitClose();
  }

  @Override
  public void start(Executor edge, Listener listener) {
    try {
      new EventReader().read(Files.readAllBytes(file), replica::apply);
    } catch (MalformedException tornByAKill) {
      // What was torn had not been answered.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.listener = listener;
    listener.leading(replica.now());
  }

  @Override
  public void append(Event event) {
    unlogged.write(event);
    unapplied.add(event);
    if (event instanceof Event.Ask ask
        && ask.command() instanceof Command.Fetch fetch
        && !fetch.takes()) {
      reads.put(new Request(ask.connection(), ask.id()), fetch.template().toString());
    }
  }

  @Override
  public void flush() {
    try {
      switch (flaw) {
        case ACKNOWLEDGES_BEFORE_LOGGING -> {
          if (unlogged.size() > 1 << 20) {
            log.write(ByteBuffer.wrap(unlogged.finish()));
          }
        }
        case ACKNOWLEDGES_BEFORE_SYNCING -> {
          log.force(false);
          log.write(ByteBuffer.wrap(unlogged.finish()));
        }
        default -> {
          log.write(ByteBuffer.wrap(unlogged.finish()));
          log.force(false);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Event> batch = List.copyOf(unapplied);
    unapplied.clear();
    batch.forEach(replica::apply);
    listener.applied(replica.nextDeadline(), replica.hasClients());
  }

  @Override
  public boolean isBackedUp() {
    return false;
  }

  @Override
  public void welcome(long connection, Welcome welcome) {
    if (listener != null) {
      listener.welcome(connection, welcome);
    }
  }

  @Override
  public void send(long connection, long requestId, Reply reply, boolean kept) {
    String template = reads.remove(new Request(connection, requestId));
    Reply stale =
        template != null && flaw == Flaw.SERVES_STALE_READS
            ? lastAnswers.put(template, reply)
            : null;
    if (listener != null) {
      listener.send(connection, requestId, stale != null ? stale : reply, kept);
    }
  }

  @Override
  public void close(long connection, Reply.Failure reason) {
    if (listener != null) {
      listener.close(connection, reason);
    }
  }
}
