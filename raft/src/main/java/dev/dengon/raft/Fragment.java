package dev.dengon.raft;

import java.nio.ByteBuffer;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/**
 * One log entry: a batch of events, or a piece of one that is longer than Ratis allows an entry to
 * be. A batch takes effect with its last piece, and not at all if a piece is missing.
 *
 * @param batch the same in all pieces of a batch, and in no other that could be in the log
 */
record Fragment(long batch, int number, boolean last, ByteString content) {
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES + 1;

  /** Leaves room under Ratis's 4 MB for its own fields. */
  private static final int MAX_CONTENT_BYTES = 3 << 20;

  /** Returns a piece of the events, whose array must not change afterwards. */
  static Fragment of(long batch, int number, byte[] events) {
    int from = number * MAX_CONTENT_BYTES;
    int length = Math.min(MAX_CONTENT_BYTES, events.length - from);
    return new Fragment(
        batch,
        number,
        from + length == events.length,
        UnsafeByteOperations.unsafeWrap(events, from, length));
  }

  static Fragment decode(ByteString entry) {
    ByteBuffer header = entry.substring(0, HEADER_BYTES).asReadOnlyByteBuffer();
    return new Fragment(
        header.getLong(), header.getInt(), header.get() != 0, entry.substring(HEADER_BYTES));
  }

  ByteString encode() {
    ByteBuffer entry =
        ByteBuffer.allocate(HEADER_BYTES + content.size())
            .putLong(batch)
            .putInt(number)
            .put((byte) (last ? 1 : 0));
    content.copyTo(entry);
    return UnsafeByteOperations.unsafeWrap(entry.array());
  }
}
