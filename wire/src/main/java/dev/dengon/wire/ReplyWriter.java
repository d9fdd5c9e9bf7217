package dev.dengon.wire;

import dev.dengon.DeadLetter;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Partitioning;
import dev.dengon.command.Reply;
import dev.dengon.command.Topology;
import dev.dengon.command.Welcome;
import dev.dengon.value.Freezer;
import java.io.IOException;
import java.util.List;
import org.msgpack.core.MessagePacker;

/** Writes what a server sends. A long reply goes in parts, so that it is never encoded whole. */
public final class ReplyWriter {
  /** What {@link #part} returns after a reply's last part. */
  public static final int DONE = -1;

  /** A part ends with the item that takes it past this size. */
  private static final int PART_BYTES = 128 << 10;

  private final FrameOutput output;
  private final ValueWriter values;
  private final MessagePacker packer;

  public ReplyWriter(FrameOutput output) {
    this.output = output;
    this.values = new ValueWriter(output);
    this.packer = output.packer;
  }

  public void welcome(Welcome welcome) {
    output.frame(
        () -> {
          packer.packArrayHeader(10);
          values.string(Protocol.GREETING);
          packer.packInt(Protocol.VERSION).packLong(welcome.client());
          values.value(welcome.secret());
          packer.packInt(welcome.missed()).packLong(welcome.maxRequestBytes());
          Topology topology = welcome.topology();
          Partitioning split = topology.partitioning();
          values.string(topology.cluster());
          values.value(Freezer.freeze(topology.members()));
          packer.packInt(topology.groups());
          values.value(
              split == null ? null : Freezer.freeze(List.of(split.keyField(), split.count())));
        });
  }

  /** Returns how many tuples or other items a reply carries. */
  public static int itemCount(Reply reply) {
    return itemsOf(reply).size();
  }

  /** Writes a frame with the items from {@code from} on, and returns where the next part starts. */
  public int part(long id, Reply reply, boolean kept, int from) {
    List<?> items = itemsOf(reply);
    int to = from;
    for (long bytes = 0; to < items.size() && bytes < PART_BYTES; to++) {
      bytes += sizeOf(items.get(to));
    }
    int end = to;
    int flags = (kept ? Protocol.KEPT : 0) | (end < items.size() ? Protocol.MORE : 0);
    output.frame(
        () -> {
          writeHead(id, flags, reply);
          packer.packArrayHeader(end - from);
          for (int i = from; i < end; i++) {
            writeItem(items.get(i));
          }
        });
    return end < items.size() ? end : DONE;
  }

  private static List<?> itemsOf(Reply reply) {
    if (reply instanceof Reply.Tuples found) {
      return found.tuples();
    } else if (reply instanceof Reply.Numeric || reply instanceof Reply.None) {
      return List.of();
    }
    return switch (reply) {
      case Reply.Committed committed ->
          committed.next() == null ? List.of() : committed.next().tuples();
      case Reply.Claimed claimed -> claimed.tuples();
      case Reply.Replaced replaced ->
          replaced.previous() == null ? List.of() : List.of(replaced.previous());
      case Reply.Dumped dumped -> dumped.writes();
      case Reply.DeadLetters dead -> dead.letters();
      case Reply.Inspected inspected -> List.of(inspected.status());
      case Reply.Spaces spaces -> spaces.spaces();
      default -> List.of();
    };
  }

  private static int sizeOf(Object item) {
    if (item instanceof Tuple tuple) {
      return tuple.encodedSize();
    } else if (item instanceof DeadLetter letter) {
      return letter.tuple().encodedSize() + letter.error().length() + 32;
    }
    return item instanceof Write write ? write.tuple().encodedSize() + 32 : 128;
  }

  private void writeHead(long id, int flags, Reply reply) throws IOException {
    switch (reply) {
      case Reply.Tuples _ -> header(Protocol.TUPLES, id, flags, 0);
      case Reply.Numeric number -> header(Protocol.NUMBER, id, flags, 1).packLong(number.value());
      case Reply.None _ -> header(Protocol.NONE, id, flags, 0);
      case Reply.Committed committed -> {
        Reply.Claimed next = committed.next();
        header(Protocol.COMMITTED, id, flags, 3)
            .packLong(committed.firstId())
            .packLong(next == null ? 0 : next.transaction())
            .packInt(next == null ? 0 : next.attempt());
      }
      case Reply.Claimed claimed ->
          header(Protocol.CLAIMED, id, flags, 2)
              .packLong(claimed.transaction())
              .packInt(claimed.attempt());
      case Reply.Replaced replaced ->
          header(Protocol.REPLACED, id, flags, 1).packLong(replaced.id());
      case Reply.Dumped _ -> header(Protocol.DUMPED, id, flags, 0);
      case Reply.DeadLetters _ -> header(Protocol.DEAD_LETTERS, id, flags, 0);
      case Reply.Inspected _ -> header(Protocol.INSPECTED, id, flags, 0);
      case Reply.Spaces _ -> header(Protocol.SPACES, id, flags, 0);
      case Reply.Failure failure -> {
        header(Protocol.FAILURE, id, flags, 2);
        values.string(failure.kind().name());
        values.string(failure.message());
      }
    }
  }

  private MessagePacker header(int type, long id, int flags, int details) throws IOException {
    return packer.packArrayHeader(4 + details).packInt(type).packLong(id).packInt(flags);
  }

  private void writeItem(Object item) throws IOException {
    if (item instanceof Tuple tuple) {
      values.tuple(tuple);
    } else if (item instanceof Write write) {
      packer.packArrayHeader(2);
      values.write(write);
    } else {
      // Reports travel as maps, by the same mapping that users' records get.
      values.value(Freezer.freeze(item));
    }
  }
}
