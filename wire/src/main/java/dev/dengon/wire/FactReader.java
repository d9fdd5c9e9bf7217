package dev.dengon.wire;

import static java.util.Objects.requireNonNull;

import dev.dengon.Tuple;
import dev.dengon.command.Event;
import dev.dengon.command.Fact;
import dev.dengon.command.Fact.Stored;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageUnpacker;

/** Reads what a {@link FactWriter} wrote. Bad content throws an IllegalArgumentException. */
final class FactReader {
  private static final int READ_BYTES = 128 << 10;

  private final RequestReader requests = new RequestReader(ValueReader.WIDEST);
  private final ReplyReader replies = new ReplyReader();
  private final ValueReader values = requests.values;
  private final TemplateReader templates = new TemplateReader(values);
  private final MessageUnpacker unpacker = values.unpacker;
  private final FrameInput input = new FrameInput();
  private final InputStream stream;

  FactReader(InputStream stream) {
    this.stream = stream;
  }

  /** Reads the first frame, and returns the version of the format. */
  int version() throws IOException {
    awaitFrame();
    return values.frame(
        input,
        () -> {
          if (values.array() < 2 || !Snapshots.MAGIC.equals(values.value(0))) {
            throw new MalformedException("it is no snapshot");
          }
          return unpacker.unpackInt();
        });
  }

  /** Reads all that follows the first frame. */
  void readFacts(Consumer<Fact> consumer) throws IOException {
    while (true) {
      int code = values.frame(nextFrame(), this::code);
      if (code == FactWriter.END) {
        return;
      }
      consumer.accept(
          switch (code) {
            case FactWriter.KEPT -> kept();
            case FactWriter.WAITING -> {
              Event.Ask request = requests.request(nextFrame(), 0);
              yield values.frame(nextFrame(), () -> waiting(request));
            }
            default -> values.frame(input, this::fact);
          });
    }
  }

  private int code() throws IOException {
    values.array();
    return unpacker.unpackInt();
  }

  private Fact fact() throws IOException {
    int code = code();
    Fact fact =
        switch (code) {
          case FactWriter.STORED -> stored();
          case FactWriter.TUPLES -> tuples();
          case FactWriter.BASICS ->
              new Fact.Basics(
                  number(),
                  number(),
                  number(),
                  number(),
                  values.limits(),
                  number(),
                  values.string());
          case FactWriter.CALLER ->
              new Fact.Caller(values.string(), values.string(), unpacker.unpackBoolean());
          case FactWriter.CLIENT ->
              new Fact.Client(
                  number(),
                  unpacker.unpackInt(),
                  values.bytes(),
                  number(),
                  number(),
                  alarm(),
                  number(),
                  optional(this::number));
          case FactWriter.SPACE -> new Fact.Space(values.string(), numbers(), alarm());
          case FactWriter.TRANSACTION -> transaction();
          case FactWriter.READERS -> new Fact.Readers(number(), numbers());
          case FactWriter.PENDING -> new Fact.Pending(numbers(), numbers(), numbers());
          default -> throw new MalformedException("unknown kind of frame " + code);
        };
    values.expectEnd();
    return fact;
  }

  private Fact kept() throws IOException {
    while (true) {
      ReplyReader.Answer answer = replies.answer(nextFrame());
      if (answer != null) {
        return new Fact.Kept(answer.id(), answer.reply());
      }
    }
  }

  private Fact tuples() throws IOException {
    int priority = unpacker.unpackInt();
    long[] ids = new long[values.pairs()];
    Tuple[] tuples = new Tuple[ids.length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = number() + (i == 0 ? 0 : ids[i - 1]);
      tuples[i] = values.tuple();
    }
    return new Fact.Tuples(priority, ids, tuples, unpacker.hasNext() ? numbers() : new long[0]);
  }

  private Fact stored() throws IOException {
    return new Stored(
        number(),
        unpacker.unpackInt(),
        values.tuple(),
        FactWriter.STATES.get(unpacker.unpackInt()),
        alarm(),
        optional(this::alarm),
        unpacker.unpackInt(),
        optional(this::failures));
  }

  private Stored.Failures failures() throws IOException {
    values.expectArray(3, "a tuple's failures");
    return new Stored.Failures(unpacker.unpackInt(), values.string(), number());
  }

  private Fact transaction() throws IOException {
    return new Fact.Transaction(
        number(),
        unpacker.unpackInt(),
        values.claimOptions(),
        number(),
        alarm(),
        templates.inputs(),
        unpacker.unpackInt(),
        number(),
        numbers(),
        numbers());
  }

  private Fact waiting(Event.Ask request) throws IOException {
    values.expectArray(6, "a blocked call");
    return new Fact.Waiting(
        number(),
        request.id(),
        request.transaction(),
        requireNonNull(request.command()),
        number(),
        number(),
        alarm(),
        optional(values::string),
        optional(this::line));
  }

  private Fact.Waiting.Line line() throws IOException {
    values.expectArray(3, "a line");
    return new Fact.Waiting.Line(templates.inputs(), unpacker.unpackInt(), numbers());
  }

  private Fact.Alarm alarm() throws IOException {
    return values.array() == 0 ? Fact.Alarm.NEVER : new Fact.Alarm(number(), number());
  }

  private long[] numbers() throws IOException {
    long[] numbers = new long[values.array()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number();
    }
    return numbers;
  }

  private long number() throws IOException {
    return unpacker.unpackLong();
  }

  private <T> @Nullable T optional(ValueReader.Body<T> body) throws IOException {
    return unpacker.tryUnpackNil() ? null : body.read();
  }

  private FrameInput nextFrame() throws IOException {
    input.skipFrame();
    awaitFrame();
    return input;
  }

  private void awaitFrame() throws IOException {
    while (!input.hasFrame()) {
      int offset = input.makeRoom(READ_BYTES);
      int length = stream.read(input.array(), offset, READ_BYTES);
      if (length < 0) {
        throw new MalformedException("it ends too soon");
      }
      input.arrived(length);
    }
  }
}
