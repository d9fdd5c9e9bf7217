package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.LimitException;
import dev.dengon.wire.json.Json;
import dev.dengon.wire.json.WriteRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * Reads writes from JSON Lines. It takes any line end, and skips blank lines and byte-order marks.
 *
 * <p>Lines are cut before they are decoded. A {@code BufferedReader} would blame a bad byte on an
 * earlier line, and has no bound on a line's length.
 */
final class JsonLines {
  /** JSON takes at most seven times the bytes of MessagePack, so this holds any 16 MiB tuple. */
  static final int DEFAULT_MAX_LINE_BYTES = 128 << 20;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final InputStream in;
  private final int maxLineBytes;
  private final Runnable beforeRead;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int position;
  private int end;
  private boolean ended;
  private boolean afterReturn;
  private long number;
  private long bytesRead;

  /** {@code beforeRead} runs before each read of the stream, which may block. */
  JsonLines(InputStream in, int maxLineBytes, Runnable beforeRead) {
    this.in = in;
    this.maxLineBytes = maxLineBytes;
    this.beforeRead = beforeRead;
  }

  /** Returns the number of the line last read, from 1. */
  long lineNumber() {
    return number;
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Passes over the lines before this one. */
  void skipTo(long first) throws IOException {
    boolean more = true;
    while (more && number + 1 < first) {
      more = cutLine();
    }
  }

  /**
   * Returns the next line's write, or null at the end.
   *
   * @throws IllegalArgumentException naming the line and what is wrong with it
   */
  @Nullable WriteRequest next() throws IOException {
    while (cutLine()) {
      String text = decode();
      if (text.strip().equals("[") || text.strip().equals("{")) {
        throw bad(
            "each tuple must be on one line; convert with jq -c '.', or an array of tuples with jq -c '.[]'");
      } else if (!text.isBlank()) {
        try {
          return Json.parseWrite(text);
        } catch (IllegalArgumentException | LimitException e) {
          throw bad(String.valueOf(e.getMessage()));
        }
      }
    }
    return null;
  }

  private String decode() {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line.toByteArray())).toString();
      return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw bad("not UTF-8; save the text as UTF-8, or convert it with iconv");
    }
  }

  private boolean cutLine() throws IOException {
    line.reset();
    number++;
    while (position < end || fill()) {
      if (afterReturn && buffer[position] == '\n') {
        position++;
      }
      afterReturn = false;
      int start = position;
      while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      if (position - start > maxLineBytes - line.size()) {
        throw bad("longer than " + maxLineBytes + " bytes (limit: --max-line-bytes)");
      }
      line.write(buffer, start, position - start);
      if (position < end) {
        afterReturn = buffer[position++] == '\r';
        return true;
      }
    }
    return line.size() > 0;
  }

  private boolean fill() throws IOException {
    beforeRead.run();
    position = 0;
    end = ended ? 0 : Math.max(0, in.read(buffer));
    ended = end == 0;
    bytesRead += end;
    return !ended;
  }

  private IllegalArgumentException bad(String cause) {
    return new IllegalArgumentException("line " + number + ": " + cause);
  }
}
