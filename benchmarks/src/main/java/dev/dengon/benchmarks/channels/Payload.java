package dev.dengon.benchmarks.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Bytes;
import dev.dengon.Tuple;
import dev.dengon.benchmarks.harness.Check;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The 64 bytes that every message carries, made once and shared by all sides. */
public final class Payload {
  private static final byte[] CONTENT = "0123456789abcdef".repeat(4).getBytes(UTF_8);

  public static final Bytes BYTES = Bytes.of(CONTENT);

  private Payload() {}

  public static void check(@Nullable Object taken) {
    Check.that(BYTES.equals(taken), "a payload changed");
  }

  /** Returns the id of a tuple {@code (name, id, payload, …)}, after checking its payload. */
  public static long idOf(Tuple message) {
    check(message.get(2));
    return message.getLong(1);
  }

  /** Returns a message for a peer that stores plain bytes. */
  static byte[] encode(long id) {
    return ByteBuffer.allocate(Long.BYTES + CONTENT.length).putLong(id).put(CONTENT).array();
  }

  static byte[][] encodeAll(long firstId, int count) {
    byte[][] messages = new byte[count][];
    Arrays.setAll(messages, i -> encode(firstId + i));
    return messages;
  }

  static long decode(byte[] message) {
    Check.that(
        Arrays.equals(message, Long.BYTES, message.length, CONTENT, 0, CONTENT.length),
        "a payload changed");
    return ByteBuffer.wrap(message).getLong();
  }

  static long sumOfIds(List<byte[]> messages) {
    long sum = 0;
    for (byte[] message : messages) {
      sum += decode(message);
    }
    return sum;
  }
}
