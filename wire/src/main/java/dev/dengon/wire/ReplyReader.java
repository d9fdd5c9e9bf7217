package dev.dengon.wire;

import dev.dengon.DeadLetter;
import dev.dengon.Status;
import dev.dengon.Write;
import dev.dengon.command.Partitioning;
import dev.dengon.command.Reply;
import dev.dengon.command.Topology;
import dev.dengon.command.Welcome;
import dev.dengon.value.Thawer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageUnpacker;

/** Reads what a server sends on one connection, and puts long replies together again. */
public final class ReplyReader {
  /** A whole reply, and whether it counts toward acknowledgements. */
  public record Answer(long id, boolean kept, Reply reply) {}

  private final ValueReader values = new ValueReader(ValueReader.WIDEST);
  private final MessageUnpacker unpacker = values.unpacker;
  private @Nullable List<Object> earlierParts;

  /**
   * Reads the server's first frame.
   *
   * @throws RuntimeException with the server's refusal, if that is what it is
   */
  public Welcome welcome(FrameInput input) {
    boolean greets =
        values.frame(input, () -> values.array() > 0 && Protocol.GREETING.equals(values.value(0)));
    if (!greets) {
      Answer answer = answer(input);
      throw answer != null && answer.reply instanceof Reply.Failure failure
          ? failure.toException()
          : new MalformedException("the first frame is no greeting");
    }
    return values.frame(
        input,
        () -> {
          values.expectArray(10, "the greeting");
          unpacker.skipValue(2);
          return new Welcome(
              unpacker.unpackLong(),
              values.bytes(),
              unpacker.unpackInt(),
              unpacker.unpackLong(),
              topology());
        });
  }

  private Topology topology() throws IOException {
    String cluster = values.string();
    List<String> members = new ArrayList<>();
    for (int left = values.array(); left > 0; left--) {
      members.add(values.string());
    }
    int groups = unpacker.unpackInt();
    if (unpacker.tryUnpackNil()) {
      return new Topology(cluster, members, groups, null);
    }
    values.expectArray(2, "a partitioning");
    return new Topology(
        cluster, members, groups, new Partitioning(unpacker.unpackInt(), unpacker.unpackInt()));
  }

  /** Reads the next frame if it is an {@link Envelope} of this type. */
  public <R extends Record> @Nullable R envelope(FrameInput input, Class<R> type) {
    return Envelope.read(values, input, type);
  }

  /** Reads the next frame, which is complete. Returns null if it is only a part of a reply. */
  public @Nullable Answer answer(FrameInput input) {
    return values.<Optional<Answer>>frame(input, () -> Optional.ofNullable(read())).orElse(null);
  }

  private @Nullable Answer read() throws IOException {
    values.array();
    int type = unpacker.unpackInt();
    long id = unpacker.unpackLong();
    int flags = unpacker.unpackInt();
    Reply reply =
        switch (type) {
          case Protocol.TUPLES -> new Reply.Tuples(items(flags, values::tuple));
          case Protocol.NUMBER -> new Reply.Numeric(unpacker.unpackLong());
          case Protocol.NONE -> Reply.NONE;
          case Protocol.CLAIMED -> claimed(flags);
          case Protocol.COMMITTED -> {
            long firstId = unpacker.unpackLong();
            Reply.Claimed next = claimed(flags);
            yield new Reply.Committed(firstId, next.transaction() == 0 ? null : next);
          }
          case Protocol.REPLACED ->
              new Reply.Replaced(
                  unpacker.unpackLong(),
                  items(flags, values::tuple).stream().findFirst().orElse(null));
          case Protocol.DUMPED -> new Reply.Dumped(items(flags, this::write));
          case Protocol.DEAD_LETTERS ->
              new Reply.DeadLetters(items(flags, () -> report(DeadLetter.class)));
          case Protocol.INSPECTED ->
              new Reply.Inspected(items(flags, () -> report(Status.class)).getFirst());
          case Protocol.SPACES ->
              new Reply.Spaces(items(flags, () -> report(Status.Summary.class)));
          case Protocol.FAILURE ->
              new Reply.Failure(Reply.Failure.Kind.valueOf(values.string()), values.string());
          default -> throw new MalformedException("unknown type of reply " + type);
        };
    return (flags & Protocol.MORE) != 0
        ? null
        : new Answer(id, (flags & Protocol.KEPT) != 0, reply);
  }

  private Reply.Claimed claimed(int flags) throws IOException {
    return new Reply.Claimed(
        unpacker.unpackLong(), unpacker.unpackInt(), items(flags, values::tuple));
  }

  private Write write() throws IOException {
    values.expectArray(2, "a write");
    return values.write();
  }

  private <T> T report(Class<T> type) throws IOException {
    // A dead letter's tuple lies two levels down, which must not count against its nesting.
    return Thawer.thawNonNull(values.value(-2), type, "a report");
  }

  /** Returns the items of this part and the earlier ones. */
  @SuppressWarnings("unchecked")
  private <T> List<T> items(int flags, ValueReader.Body<T> item) throws IOException {
    int count = values.array();
    if (count == 1 && earlierParts == null && (flags & Protocol.MORE) == 0) {
      return List.of(item.read());
    }
    List<Object> items = earlierParts != null ? earlierParts : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      items.add(item.read());
    }
    earlierParts = (flags & Protocol.MORE) != 0 ? items : null;
    return (List<T>) Collections.unmodifiableList(items);
  }
}
