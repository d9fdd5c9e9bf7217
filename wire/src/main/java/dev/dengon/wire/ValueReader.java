package dev.dengon.wire;

import dev.dengon.Bytes;
import dev.dengon.ClaimOptions;
import dev.dengon.Extension;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Hello;
import dev.dengon.value.Durations;
import dev.dengon.value.Freezer;
import dev.dengon.value.Measure;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageInsufficientBufferException;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.ArrayBufferInput;

/**
 * Unpacks one frame at a time. It trusts no length: nothing is allocated that the frame is too
 * short to fill, and what a frame expands to on the heap is held to the memory limit.
 */
final class ValueReader {
  /** What is read from one frame. */
  interface Body<T> {
    T read() throws IOException;
  }

  /** For what a server has held to its limits already. Only those that none can raise apply. */
  static final Limits WIDEST =
      Limits.DEFAULT.withHighest(Limit.FIELDS).withHighest(Limit.NESTING).withHighest(Limit.MEMORY);

  final MessageUnpacker unpacker = MessagePacks.unpacker();
  private final ArrayBufferInput source =
      new ArrayBufferInput(MessagePacks.wrap(new byte[0], 0, 0));
  private final StringCache strings = new StringCache();
  private final Limits limits;
  private final long maxWeight;
  private byte[] bytes = new byte[0];
  private int frameOffset;
  private int frameLength;
  private long weight;

  ValueReader(Limits limits) {
    this.limits = limits;
    this.maxWeight = Math.max(limits.get(Limit.MEMORY), limits.get(Limit.BUFFER_BYTES));
  }

  /**
   * Reads what has arrived of the next frame's body.
   *
   * @throws IllegalArgumentException if it is malformed, or holds something that is not allowed
   * @throws LimitException if it is past a limit
   */
  <T> T frame(FrameInput input, Body<T> body) {
    bytes = input.array();
    frameOffset = input.bodyOffset();
    frameLength = input.bodyLength();
    weight = 0;
    try {
      source.reset(MessagePacks.wrap(bytes, frameOffset, frameLength));
      unpacker.reset(source);
      return body.read();
    } catch (MessageInsufficientBufferException e) {
      throw new MalformedException("the frame ends in the middle of a value", e);
    } catch (MessagePackException | IOException | DateTimeException | ArithmeticException e) {
      throw new MalformedException("the frame is not valid: " + e.getMessage(), e);
    }
  }

  void expectEnd() {
    if (remaining() > 0) {
      throw new MalformedException("the frame has " + remaining() + " bytes left over");
    }
  }

  private int remaining() {
    return frameLength - (int) unpacker.getTotalReadBytes();
  }

  /** Reads an array's header. */
  int array() throws IOException {
    return counted(unpacker.unpackArrayHeader());
  }

  /** Reads a map's header. */
  int map() throws IOException {
    return counted(2L * unpacker.unpackMapHeader()) / 2;
  }

  private int counted(long elements) {
    if (elements > remaining()) {
      throw new MalformedException(
          "the frame is too short for the " + elements + " values that it announces");
    }
    charge(elements + 2);
    return (int) elements;
  }

  /** Counts this many objects toward what the frame expands to. */
  void charge(long objects) {
    weight += objects * Measure.BYTES_PER_OBJECT;
    if (weight > maxWeight) {
      throw limits.refusal(Limit.MEMORY, weight);
    }
  }

  /** Reads the header of an array whose elements come in pairs, and returns how many pairs. */
  int pairs() throws IOException {
    int elements = array();
    if (elements % 2 != 0) {
      throw new MalformedException("an array of pairs has " + elements + " elements");
    }
    return elements / 2;
  }

  void expectArray(int size, String what) throws IOException {
    expectSize(array(), size, what);
  }

  static void expectSize(int size, int expected, String what) {
    if (size != expected) {
      throw new MalformedException(what + " has " + size + " elements, not " + expected);
    }
  }

  @Nullable Object value(int depth) throws IOException {
    return switch (unpacker.getNextFormat().getValueType()) {
      case STRING -> string();
      case INTEGER -> unpacker.unpackLong();
      case BINARY -> bytes();
      case FLOAT -> unpacker.unpackDouble();
      case BOOLEAN -> unpacker.unpackBoolean();
      case ARRAY -> Freezer.adoptList(values(array(), depth + 1));
      case MAP -> Freezer.adoptMap(values(2 * map(), depth + 1));
      case EXTENSION -> extension();
      case NIL -> {
        unpacker.unpackNil();
        yield null;
      }
    };
  }

  private @Nullable Object[] values(int count, int depth) throws IOException {
    checkDepth(depth);
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = value(depth);
    }
    return values;
  }

  void checkDepth(int depth) {
    limits.check(Limit.NESTING, depth);
  }

  String string() throws IOException {
    int length = unpacker.unpackRawStringHeader();
    return strings.decode(bytes, payload(length), length);
  }

  Bytes bytes() throws IOException {
    int length = unpacker.unpackBinaryHeader();
    return Bytes.of(bytes, payload(length), length);
  }

  private Object extension() throws IOException {
    ExtensionTypeHeader header = unpacker.unpackExtensionTypeHeader();
    return header.isTimestampType()
        ? unpacker.unpackTimestamp(header)
        : new Extension(
            header.getType(), Bytes.of(bytes, payload(header.getLength()), header.getLength()));
  }

  /** Steps over a payload, and returns where it starts in the frame's array. */
  private int payload(int length) throws IOException {
    if (length > remaining()) {
      throw new MalformedException(
          "the frame is too short for the " + length + " bytes that it announces");
    }
    int offset = frameOffset + frameLength - remaining();
    if (length > 0) {
      unpacker.readPayloadAsReference(length);
    }
    return offset;
  }

  /** Reads milliseconds, where nil is no limit. */
  long millis() throws IOException {
    long millis = unpacker.tryUnpackNil() ? Durations.FOREVER : unpacker.unpackLong();
    if (millis < 0) {
      throw new MalformedException("a time of " + millis + " ms is negative");
    }
    return millis;
  }

  private @Nullable Duration optionalDuration() throws IOException {
    long millis = millis();
    return millis == Durations.FOREVER ? null : Duration.ofMillis(millis);
  }

  Tuple tuple() throws IOException {
    return Tuple.of(values(fieldCount(), 0));
  }

  int fieldCount() throws IOException {
    int count = array();
    // One more is let through for a template's rest(); the engine has the last word.
    if (count > limits.get(Limit.FIELDS) + 1) {
      throw limits.refusal(Limit.FIELDS, count);
    }
    return count;
  }

  List<Write> writes() throws IOException {
    Write[] writes = new Write[pairs()];
    for (int i = 0; i < writes.length; i++) {
      writes[i] = write();
    }
    return Arrays.asList(writes);
  }

  Write write() throws IOException {
    return new Write(tuple(), writeOptions());
  }

  WriteOptions writeOptions() throws IOException {
    if (unpacker.tryUnpackNil()) {
      return WriteOptions.DEFAULT;
    }
    expectArray(4, "a write's options");
    return new WriteOptions(
        optionalDuration(),
        Duration.ofMillis(millis()),
        unpacker.unpackInt(),
        unpacker.unpackBoolean(),
        Duration.ZERO);
  }

  Hello hello() throws IOException {
    return new Hello(
        string(),
        string(),
        unpacker.unpackLong(),
        unpacker.unpackLong(),
        bytes(),
        unpacker.unpackLong());
  }

  Limits limits() throws IOException {
    Limits read = Limits.DEFAULT;
    for (int count = map(); count > 0; count--) {
      read = read.with(Limit.valueOf(string()), unpacker.unpackLong());
    }
    return read;
  }

  ClaimOptions claimOptions() throws IOException {
    expectArray(3, "a transaction's options");
    return new ClaimOptions(
        Duration.ofMillis(millis()), false, optionalDuration(), unpacker.unpackInt());
  }
}
