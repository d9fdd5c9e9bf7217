package dev.dengon.wire;

import dev.dengon.Limits;
import dev.dengon.command.BackupRequest;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.Command;
import dev.dengon.command.Event;
import dev.dengon.command.Event.Ask.Kind;
import dev.dengon.command.Hello;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageUnpacker;

/** Reads what clients send. One reader can serve many connections, a frame at a time. */
public final class RequestReader {

  final ValueReader values;
  private final TemplateReader templates;
  private final MessageUnpacker unpacker;

  public RequestReader(Limits limits) {
    values = new ValueReader(limits);
    templates = new TemplateReader(values);
    unpacker = values.unpacker;
  }

  public Hello hello(FrameInput input) {
    return values.frame(
        input,
        () -> {
          int elements = values.array();
          if (elements < 2 || !Protocol.GREETING.equals(values.value(0))) {
            throw new MalformedException(
                "this is a Dengon server, and the first frame is not its greeting");
          }
          checkVersion(unpacker.unpackInt());
          ValueReader.expectSize(elements, 8, "the greeting");
          Hello hello = values.hello();
          values.expectEnd();
          return hello;
        });
  }

  static void checkVersion(int version) {
    if (version != Protocol.VERSION) {
      throw new MalformedException(
          "this server speaks protocol version " + Protocol.VERSION + ", not " + version);
    }
  }

  /** Reads a first frame if it concerns the cluster. */
  public @Nullable ClusterRequest clusterRequest(FrameInput input) {
    return Envelope.read(values, input, ClusterRequest.class);
  }

  public boolean asksForBackup(FrameInput input) {
    return Envelope.read(values, input, BackupRequest.class) != null;
  }

  /** Returns the id of the next request, of which only the start need have arrived or be valid. */
  public long id(FrameInput input) {
    return values.frame(
        input,
        () -> {
          unpacker.unpackArrayHeader();
          unpacker.unpackInt();
          return readId();
        });
  }

  /**
   * Reads the next frame, which is complete.
   *
   * @throws IllegalArgumentException if it is malformed, or holds something that is not allowed
   * @throws LimitException if it is past a limit
   */
  public Event.Ask request(FrameInput input, long connection) {
    return values.frame(input, () -> read(connection, values.array(), unpacker.unpackInt()));
  }

  private long readId() throws IOException {
    long id = unpacker.unpackLong();
    if (id <= 0) {
      throw new MalformedException("a request's id is positive, but got " + id);
    }
    return id;
  }

  /** Reads the rest of a request whose array has this size and starts with this operation. */
  Event.Ask read(long connection, int size, int operation) throws IOException {
    long id = readId();
    long received = unpacker.unpackLong();
    long transaction = unpacker.unpackLong();
    Kind kind =
        switch (operation) {
          case Protocol.PING -> Kind.PING;
          case Protocol.WITHDRAW -> Kind.WITHDRAW;
          case Protocol.GOODBYE -> Kind.GOODBYE;
          default -> Kind.COMMAND;
        };
    ValueReader.expectSize(size, 4 + argumentsOf(operation), "the request");
    Event.Ask request =
        new Event.Ask(
            connection,
            kind,
            id,
            received,
            transaction,
            kind == Kind.COMMAND ? command(operation) : null);
    values.expectEnd();
    return request;
  }

  private static int argumentsOf(int operation) {
    return switch (operation) {
      case Protocol.PING,
          Protocol.WITHDRAW,
          Protocol.GOODBYE,
          Protocol.KEEP_ALIVE,
          Protocol.STATUS,
          Protocol.DUMP,
          Protocol.LIST_SPACES ->
          0;
      case Protocol.COUNT,
          Protocol.CLEAR,
          Protocol.CANCEL,
          Protocol.BEGIN,
          Protocol.LIST_DEAD,
          Protocol.RETRY_DEAD,
          Protocol.PURGE_DEAD,
          Protocol.DROP ->
          1;
      case Protocol.WRITE, Protocol.RENEW, Protocol.RESCHEDULE, Protocol.COMMIT, Protocol.ABORT ->
          2;
      case Protocol.REPLACE, Protocol.CLAIM, Protocol.EXCHANGE -> 3;
      case Protocol.WRITE_IF_ABSENT -> 4;
      case Protocol.FETCH -> 5;
      default -> throw new MalformedException("unknown operation " + operation);
    };
  }

  private Command command(int operation) throws IOException {
    return switch (operation) {
      case Protocol.WRITE -> new Command.WriteAll(values.writes(), values.millis());
      case Protocol.FETCH ->
          new Command.Fetch(
              templates.template(),
              unpacker.unpackBoolean(),
              unpacker.unpackInt(),
              unpacker.unpackBoolean(),
              values.millis());
      case Protocol.WRITE_IF_ABSENT ->
          new Command.WriteIfAbsent(templates.template(), values.write(), values.millis());
      case Protocol.REPLACE -> new Command.Replace(templates.template(), values.write());
      case Protocol.COUNT -> new Command.Count(templates.template());
      case Protocol.CLEAR -> new Command.Clear(templates.template());
      case Protocol.RENEW -> new Command.Renew(unpacker.unpackLong(), values.millis());
      case Protocol.CANCEL -> new Command.Cancel(unpacker.unpackLong());
      case Protocol.RESCHEDULE -> new Command.Reschedule(unpacker.unpackLong(), values.millis());
      case Protocol.BEGIN -> new Command.Begin(values.claimOptions());
      case Protocol.CLAIM ->
          new Command.Acquire(templates.inputs(), values.claimOptions(), values.millis());
      case Protocol.EXCHANGE ->
          new Command.Exchange(templates.inputs(), templates.outputs(), values.millis());
      case Protocol.COMMIT -> new Command.Commit(values.writes(), unpacker.unpackBoolean());
      case Protocol.ABORT ->
          new Command.Abort(unpacker.tryUnpackNil() ? null : values.string(), values.millis());
      case Protocol.KEEP_ALIVE -> new Command.KeepAlive();
      case Protocol.STATUS -> new Command.Inspect();
      case Protocol.DUMP -> new Command.Dump();
      case Protocol.LIST_DEAD -> new Command.ListDead(templates.template());
      case Protocol.RETRY_DEAD -> new Command.RetryDead(templates.template());
      case Protocol.PURGE_DEAD -> new Command.PurgeDead(templates.template());
      case Protocol.LIST_SPACES -> new Command.ListSpaces();
      case Protocol.DROP -> new Command.Drop(values.string());
      default -> throw new AssertionError("no command for operation " + operation);
    };
  }
}
