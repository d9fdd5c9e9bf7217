package dev.dengon.wire;

import dev.dengon.command.Event;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.msgpack.core.MessageUnpacker;

/** Reads what an {@link EventWriter} wrote. */
public final class EventReader {
  private final RequestReader requests = new RequestReader(ValueReader.WIDEST);
  private final ValueReader values = requests.values;
  private final MessageUnpacker unpacker = values.unpacker;
  private long connection;

  /** Gives each event of a batch to {@code consumer}, in order. */
  public void read(byte[] batch, Consumer<Event> consumer) {
    FrameInput input = new FrameInput(batch);
    for (; input.hasFrame(); input.skipFrame()) {
      values.frame(input, this::readFrame).ifPresent(consumer);
    }
    if (input.available() > 0) {
      throw new MalformedException("a batch of events ends in the middle of one");
    }
  }

  private Optional<Event> readFrame() throws IOException {
    int size = values.array();
    int code = unpacker.unpackInt();
    if (code == EventWriter.FROM) {
      connection = unpacker.unpackLong();
      return Optional.empty();
    }
    return Optional.of(
        switch (code) {
          case EventWriter.NEW_TERM -> new Event.NewTerm(unpacker.unpackLong(), values.limits());
          case EventWriter.TIME -> new Event.Time(unpacker.unpackLong(), unpacker.unpackBoolean());
          case EventWriter.GREET ->
              new Event.Greet(unpacker.unpackLong(), values.hello(), values.bytes());
          case EventWriter.HEARD -> new Event.Heard(unpacker.unpackLong());
          case EventWriter.HANG_UP -> new Event.HangUp(unpacker.unpackLong());
          case EventWriter.ROOM -> new Event.Room(unpacker.unpackLong(), values.string());
          default -> requests.read(connection, size, code);
        });
  }
}
