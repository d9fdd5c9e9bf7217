package dev.dengon.wire;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.Event;
import java.io.IOException;
import java.util.Arrays;
import org.msgpack.core.MessagePacker;

/**
 * Writes a batch of events for the log, a frame each. A request is written as it is on the wire,
 * after a frame that names its connection whenever that changes.
 */
public final class EventWriter {
  // These share a number space with the protocol's operations.
  static final int FROM = 100;
  static final int NEW_TERM = 101;
  static final int TIME = 102;
  static final int GREET = 103;
  static final int HEARD = 104;
  static final int HANG_UP = 105;
  static final int ROOM = 106;

  private final FrameOutput output = new FrameOutput();
  private final RequestWriter requests = new RequestWriter(output);
  private final ValueWriter values = new ValueWriter(output);
  private final MessagePacker packer = output.packer;
  private long connection = -1;

  /** Returns the size of the batch so far, in bytes. */
  public int size() {
    return output.size();
  }

  /** Returns the batch, and starts another. */
  public byte[] finish() {
    byte[] batch = Arrays.copyOf(output.array(), output.size());
    output.clear();
    connection = -1;
    return batch;
  }

  public void write(Event event) {
    if (event instanceof Event.Ask ask) {
      write(ask);
    } else {
      output.frame(() -> writeOther(event));
    }
  }

  private void write(Event.Ask ask) {
    if (connection != ask.connection()) {
      connection = ask.connection();
      output.frame(() -> header(FROM, 1).packLong(connection));
    }
    requests.acknowledge(ask.received());
    switch (ask.kind()) {
      case COMMAND -> requests.command(ask.id(), ask.transaction(), requireNonNull(ask.command()));
      case PING -> requests.ping(ask.id());
      case WITHDRAW -> requests.withdraw(ask.id());
      case GOODBYE -> requests.goodbye(ask.id());
    }
  }

  private void writeOther(Event event) throws IOException {
    switch (event) {
      case Event.Time time -> header(TIME, 2).packLong(time.time()).packBoolean(time.outage());
      case Event.Heard heard -> header(HEARD, 1).packLong(heard.connection());
      case Event.HangUp hangUp -> header(HANG_UP, 1).packLong(hangUp.connection());
      case Event.Greet greet -> {
        header(GREET, 8).packLong(greet.connection());
        values.hello(greet.hello());
        values.value(greet.newSecret());
      }
      case Event.NewTerm term -> {
        header(NEW_TERM, 2).packLong(term.time());
        values.limits(term.limits());
      }
      case Event.Room room -> {
        header(ROOM, 2).packLong(room.bytes());
        values.string(room.reason());
      }
      case Event.Ask _ -> throw new AssertionError("a request is written in its wire form");
    }
  }

  private MessagePacker header(int code, int arguments) throws IOException {
    return packer.packArrayHeader(1 + arguments).packInt(code);
  }
}
