package dev.dengon.server;

import dev.dengon.Limits.Limit;
import dev.dengon.wire.FrameInput;
import dev.dengon.wire.MalformedException;
import dev.dengon.wire.Protocol;
import io.netty.buffer.ByteBuf;

/** One connection's incoming bytes, held to the limits on requests and buffers. */
final class Inbox {
  /** A frame up to this size needs no share of the server's buffer memory. */
  private static final int SMALL_FRAME_BYTES = 32 << 10;

  private static final int MAX_KEPT_BYTES = 256 << 10;
  private static final int MAX_IDLE_BYTES = 1024;

  final FrameInput frames = new FrameInput();
  private final Hub hub;
  private long reserved;
  private long toDiscard;

  Inbox(Hub hub) {
    this.hub = hub;
  }

  void add(ByteBuf bytes) {
    int discarded = (int) Math.min(toDiscard, bytes.readableBytes());
    toDiscard -= discarded;
    int length = bytes.skipBytes(discarded).readableBytes();
    int offset = frames.makeRoom(length);
    bytes.readBytes(frames.array(), offset, length);
    frames.arrived(length);
  }

  /**
   * Returns whether a whole frame is there.
   *
   * @throws RuntimeException naming the cause, if the next frame is too long to be accepted
   */
  boolean hasFrame(boolean greeted) {
    long length = frames.nextLength();
    if (!greeted && length > Protocol.MAX_HELLO_BYTES) {
      throw new MalformedException(
          "this is a Dengon server, and the first frame is not its greeting");
    } else if (greeted) {
      hub.limits.check(Limit.REQUEST_BYTES, length);
    }
    return frames.hasFrame();
  }

  /** Counts what has arrived of the incomplete frame, or throws a {@link LimitException}. */
  void reserveForFrame() {
    if (frames.available() > SMALL_FRAME_BYTES) {
      release();
      hub.reserve(frames.available());
      reserved = frames.available();
    }
  }

  /** Drops the incomplete frame, along with the rest of it as that arrives. */
  void discardFrame() {
    toDiscard = frames.nextLength() + Protocol.LENGTH_BYTES - frames.available();
    frames.skip(frames.available());
    idle();
  }

  void skipFrame() {
    frames.skipFrame();
    if (reserved > 0) {
      release();
      frames.shrink(MAX_KEPT_BYTES);
    }
  }

  /** Gives back what a burst made the buffer grow to. */
  void idle() {
    frames.shrink(MAX_IDLE_BYTES);
  }

  void release() {
    hub.release(reserved);
    reserved = 0;
  }
}
