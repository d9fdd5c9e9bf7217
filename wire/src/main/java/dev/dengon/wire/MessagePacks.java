package dev.dengon.wire;

import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.MessageBuffer;
import org.msgpack.core.buffer.MessageBufferOutput;

/** The one way in to msgpack-core, which must be set up before it is first touched. */
final class MessagePacks {
  static {
    // Otherwise it uses sun.misc.Unsafe, and the JVM prints a warning in every user's program.
    System.getProperties().putIfAbsent("msgpack.universal-buffer", "true");
  }

  private MessagePacks() {}

  static MessageBuffer wrap(byte[] bytes, int offset, int length) {
    return MessageBuffer.wrap(bytes, offset, length);
  }

  static MessagePacker packer(MessageBufferOutput output) {
    return MessagePack.newDefaultPacker(output);
  }

  static MessageUnpacker unpacker() {
    return MessagePack.newDefaultUnpacker(new byte[0]);
  }
}
