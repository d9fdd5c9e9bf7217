package dev.dengon.wire;

import dev.dengon.Bytes;
import dev.dengon.LimitException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.buffer.MessageBuffer;
import org.msgpack.core.buffer.MessageBufferOutput;

/** Frames on their way out, gathered in one array so that one write sends them all. */
public final class FrameOutput {
  private static final int SCRATCH_BYTES = 8192;

  /** An array that grew past this for one large frame is not kept. */
  private static final int MAX_KEPT_BYTES = 1 << 20;

  final MessagePacker packer = MessagePacks.packer(new Sink());
  private byte[] bytes = new byte[SCRATCH_BYTES];
  private int size;
  private int frameStart;
  private long maxFrameBytes = Integer.MAX_VALUE / 2;

  /** What goes into one frame. */
  interface Body {
    void write() throws IOException;
  }

  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
    if (bytes.length > MAX_KEPT_BYTES) {
      bytes = new byte[SCRATCH_BYTES];
    }
  }

  /** Makes frames longer than this fail with a {@link LimitException}. */
  public void limitFrames(long maxBytes) {
    maxFrameBytes = maxBytes;
  }

  /** Adds a frame, or nothing if writing it throws. */
  void frame(Body body) {
    frameStart = size;
    size += Protocol.LENGTH_BYTES;
    boolean whole = false;
    try {
      body.write();
      packer.flush();
      ByteBuffer.wrap(bytes).putInt(frameStart, size - frameStart - Protocol.LENGTH_BYTES);
      whole = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!whole) {
        packer.clear();
        size = frameStart;
      }
    }
  }

  /** Adds the content of a bytes value whose header has been packed. */
  void payload(Bytes content) throws IOException {
    packer.flush();
    int offset = reserve(content.size());
    content.copyTo(bytes, offset);
  }

  private int reserve(int length) {
    long end = (long) size + length;
    if (end - frameStart - Protocol.LENGTH_BYTES > maxFrameBytes) {
      throw new LimitException(
          "the request is past the limit request-bytes=" + maxFrameBytes + "; send less at a time");
    }
    if (end > bytes.length) {
      bytes =
          Arrays.copyOf(
              bytes, (int) Math.max(end, Math.min(2L * bytes.length, Integer.MAX_VALUE / 2)));
    }
    int offset = size;
    size = (int) end;
    return offset;
  }

  private final class Sink implements MessageBufferOutput {
    private final byte[] scratch = new byte[SCRATCH_BYTES];
    private final MessageBuffer scratchBuffer = MessagePacks.wrap(scratch, 0, scratch.length);

    @Override
    public MessageBuffer next(int minimumSize) {
      // Strings are packed as payloads, and nothing else asks for more than a header's room.
      Objects.checkIndex(minimumSize, SCRATCH_BYTES + 1);
      return scratchBuffer;
    }

    @Override
    public void writeBuffer(int length) {
      write(scratch, 0, length);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
      int target = reserve(length);
      System.arraycopy(source, offset, bytes, target, length);
    }

    @Override
    public void add(byte[] source, int offset, int length) {
      write(source, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
