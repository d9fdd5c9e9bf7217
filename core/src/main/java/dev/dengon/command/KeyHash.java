package dev.dengon.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The hash that places a key, the same for equal values. docs/partitions.md specifies it. It must
 * never change, or stored tuples would be looked for in the wrong partition.
 */
final class KeyHash {
  private KeyHash() {}

  static int of(@Nullable Object value) {
    return switch (value) {
      case null -> crc('n', new byte[0]);
      case Boolean truth -> crc('b', new byte[] {(byte) (truth ? 1 : 0)});
      case Long number -> crc('i', ByteBuffer.allocate(8).putLong(number).array());
      case Double number when isInteger(number) -> of(number.longValue());
      case Double number ->
          crc('f', ByteBuffer.allocate(8).putLong(Double.doubleToLongBits(number)).array());
      case String text -> crc('s', text.getBytes(UTF_8));
      case Bytes bytes -> crc('y', bytes.toArray());
      case Instant time ->
          crc(
              't',
              ByteBuffer.allocate(12)
                  .putLong(time.getEpochSecond())
                  .putInt(time.getNano())
                  .array());
      case Extension extension ->
          crc(
              'x',
              ByteBuffer.allocate(1 + extension.data().size())
                  .put((byte) extension.type())
                  .put(extension.data().toArray())
                  .array());
      case List<?> list -> ofList(list);
      case Map<?, ?> map -> ofMap(map);
      default -> throw new IllegalArgumentException("not a tuple's value: " + value.getClass());
    };
  }

  private static boolean isInteger(double number) {
    return number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63;
  }

  private static int ofList(List<?> list) {
    ByteBuffer hashes = ByteBuffer.allocate(4 * list.size());
    list.forEach(element -> hashes.putInt(of(element)));
    return crc('a', hashes.array());
  }

  private static int ofMap(Map<?, ?> map) {
    int sum = 0;
    for (var entry : map.entrySet()) {
      sum += ofList(Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()));
    }
    return crc('m', ByteBuffer.allocate(4).putInt(sum).array());
  }

  private static int crc(char tag, byte[] content) {
    CRC32 crc = new CRC32();
    crc.update(tag);
    crc.update(content);
    return (int) crc.getValue();
  }
}
