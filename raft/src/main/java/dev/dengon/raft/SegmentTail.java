package dev.dengon.raft;

import java.io.IOException;
import java.util.Arrays;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogFormat;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.WireFormat;

/**
 * What follows a segment's whole entries. An entry is a length, a message and a checksum, written
 * over zeros that Ratis has put there beforehand. So a write that was cut short lacks its end, or,
 * since a disk takes sectors in any order, some of its sectors; a damaged entry has all its bytes.
 */
final class SegmentTail {
  private static final int SECTOR_BYTES = 512;
  private static final int MAX_LENGTH_BYTES = 5;

  private final byte[] bytes;
  private final long offset;
  private final long index;

  /** Where the entry starts: after the file's header, if the tail is the whole file. */
  private final int start;

  /** Where the final zeros start. */
  private final int written;

  /** The bytes lie at {@code offset} in the file, where the entry with this index belongs. */
  SegmentTail(byte[] bytes, long offset, long index) {
    this.bytes = bytes;
    this.offset = offset;
    this.index = index;
    this.start = offset == 0 ? SegmentedRaftLogFormat.getHeaderLength() : 0;
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    this.written = end;
  }

  boolean isBlank() {
    return written == 0;
  }

  boolean couldBeTorn() {
    int header = Math.min(start, written);
    if (SegmentedRaftLogFormat.getHeaderBytebuffer()
            .limit(header)
            .mismatch(java.nio.ByteBuffer.wrap(bytes, 0, header))
        >= 0) {
      return false;
    } else if (written <= start) {
      return true;
    } else if (bytes[start] == 0) {
      return resumesAtASector() && !hasWrongLength();
    }
    long end = announcedEnd();
    return end > written ? !hasWrongLength() : end == written && lacksASector();
  }

  private long announcedEnd() {
    CodedInputStream in = from(start);
    try {
      long length = in.readRawVarint64();
      return length < 0 || length > Segment.MAX_ENTRY.getSize()
          ? -1
          : start + in.getTotalBytesRead() + length + Integer.BYTES;
    } catch (IOException cutShort) {
      return written - start < MAX_LENGTH_BYTES ? Long.MAX_VALUE : -1;
    }
  }

  /** The message states its body's length again. A damaged length can be of any width. */
  private boolean hasWrongLength() {
    for (int width = 1; width <= MAX_LENGTH_BYTES && start + width < written; width++) {
      if (isWholeEntry(from(start + width))) {
        return true;
      }
    }
    return false;
  }

  private boolean isWholeEntry(CodedInputStream in) {
    try {
      long found = 0;
      int tag = in.readTag();
      for (; WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT; tag = in.readTag()) {
        long value = in.readUInt64();
        found =
            WireFormat.getTagFieldNumber(tag) == LogEntryProto.INDEX_FIELD_NUMBER ? value : found;
      }
      if (found != index
          || WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        return false;
      }
      in.skipField(tag);
      in.skipRawBytes(Integer.BYTES);
      return true;
    } catch (IOException notWhole) {
      return false;
    }
  }

  private boolean resumesAtASector() {
    int next = start;
    while (bytes[next] == 0) {
      next++;
    }
    return (offset + next) % SECTOR_BYTES == 0 && written <= Segment.MAX_ENTRY.getSize();
  }

  private boolean lacksASector() {
    byte[] blank = new byte[SECTOR_BYTES];
    for (int at = Math.floorMod(-offset, SECTOR_BYTES);
        at + SECTOR_BYTES <= written;
        at += SECTOR_BYTES) {
      if (Arrays.equals(bytes, at, at + SECTOR_BYTES, blank, 0, SECTOR_BYTES)) {
        return true;
      }
    }
    return false;
  }

  private CodedInputStream from(int position) {
    return CodedInputStream.newInstance(bytes, position, written - position);
  }
}
