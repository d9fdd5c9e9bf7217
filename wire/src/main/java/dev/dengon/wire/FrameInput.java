package dev.dengon.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Cuts a stream of bytes into frames. The array grows as bytes arrive, never by what a length
 * merely announces.
 */
public final class FrameInput {
  private static final int MIN_BYTES = 512;

  private byte[] bytes;
  private int start;
  private int end;

  public FrameInput() {
    bytes = new byte[MIN_BYTES];
  }

  /** Reads the frames in an array, without copying it. */
  FrameInput(byte[] frames) {
    bytes = frames;
    end = frames.length;
  }

  public byte[] array() {
    return bytes;
  }

  /** Returns how many bytes have arrived and not been skipped. */
  public int available() {
    return end - start;
  }

  /** Makes room for this many more bytes, and returns where in {@link #array} they go. */
  public int makeRoom(int length) {
    if (end + length > bytes.length) {
      int kept = available();
      long doubled =
          Math.min(
              2L * bytes.length,
              Math.max(nextLength() + Protocol.LENGTH_BYTES + length, MIN_BYTES));
      byte[] target =
          kept + length > bytes.length
              ? new byte[Math.toIntExact(Math.max(kept + length, doubled))]
              : bytes;
      System.arraycopy(bytes, start, target, 0, kept);
      bytes = target;
      start = 0;
      end = kept;
    }
    return end;
  }

  /** Notes that this many bytes were put where {@link #makeRoom} said. */
  public void arrived(int length) {
    end += length;
  }

  /** Returns the announced length of the next frame's body, or -1 if even that is incomplete. */
  public long nextLength() {
    return available() < Protocol.LENGTH_BYTES
        ? -1
        : Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(start));
  }

  public boolean hasFrame() {
    long length = nextLength();
    return length >= 0 && available() - Protocol.LENGTH_BYTES >= length;
  }

  /** Returns where the next frame's body starts in {@link #array}. */
  int bodyOffset() {
    return start + Protocol.LENGTH_BYTES;
  }

  /** Returns how much of the next frame's body has arrived. */
  int bodyLength() {
    return (int) Math.min(nextLength(), available() - Protocol.LENGTH_BYTES);
  }

  /** Drops the next frame, which is complete. */
  public void skipFrame() {
    skip(Protocol.LENGTH_BYTES + bodyLength());
  }

  public void skip(int length) {
    start += length;
    if (start == end) {
      start = 0;
      end = 0;
    }
  }

  /** Gives back the memory of an array that has grown past {@code maxBytes}, if little is in it. */
  public void shrink(int maxBytes) {
    if (bytes.length > maxBytes && available() <= maxBytes / 2) {
      bytes = Arrays.copyOfRange(bytes, start, start + Math.max(MIN_BYTES, available()));
      end = available();
      start = 0;
    }
  }
}
