package dev.dengon.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes UTF-8 strictly. Short strings that recur, such as tags and map keys, come out as one
 * object, which saves each stored tuple their memory and each lookup their hashing.
 */
final class StringCache {
  private static final int SLOTS = 512;
  private static final int MAX_CACHED_BYTES = 24;

  private final byte[] @Nullable [] encoded = new byte[SLOTS][];
  private final @Nullable String[] decoded = new String[SLOTS];

  String decode(byte[] bytes, int offset, int length) {
    if (length > MAX_CACHED_BYTES) {
      return decodeStrictly(bytes, offset, length);
    }
    int hash = length;
    for (int i = offset; i < offset + length; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = (hash ^ (hash >>> 9)) & (SLOTS - 1);
    byte[] known = encoded[slot];
    String text = decoded[slot];
    if (known == null
        || text == null
        || !Arrays.equals(known, 0, known.length, bytes, offset, offset + length)) {
      text = decodeStrictly(bytes, offset, length);
      encoded[slot] = Arrays.copyOfRange(bytes, offset, offset + length);
      decoded[slot] = text;
    }
    return text;
  }

  private static String decodeStrictly(byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, length, UTF_8);
    // The quick constructor replaces what is invalid, so only a replacement needs a second look.
    if (text.indexOf('\uFFFD') >= 0) {
      byte[] again = text.getBytes(UTF_8);
      if (!Arrays.equals(again, 0, again.length, bytes, offset, offset + length)) {
        throw new MalformedException("a string is not valid UTF-8; send such data as bytes");
      }
    }
    return text;
  }
}
