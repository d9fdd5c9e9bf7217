package dev.dengon.examples;

import java.io.IOException;
import java.io.Reader;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a word is, in any script and locale: a letter or digit, then any letters, digits, marks and
 * apostrophes. Words that differ only in case, in how accents are encoded or in invisible
 * characters are the same.
 */
final class Words {
  /** A longer word is counted by this many characters, so that no input can fill the memory. */
  static final int MAX_LENGTH = 256;

  private static final int ZERO_WIDTH_SPACE = 0x200B;

  /**
   * Format characters such as a soft hyphen, but not the joiners that Persian and Hindi spell with.
   */
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}&&[^\\x{200C}\\x{200D}]]");

  private static final Pattern TAIL = Pattern.compile("['\\p{Cf}]+$");

  /** Receives the characters of a text. */
  interface Sink<E extends Exception> {
    /** The place is where the character is in its word, from 1, or 0 between words. */
    void accept(int codePoint, int place) throws IOException, E;
  }

  private Words() {}

  /** Passes on the text and a final line break, without the characters past {@link #MAX_LENGTH}. */
  static <E extends Exception> void scan(Reader text, Sink<E> sink) throws IOException, E {
    char[] buffer = new char[8192];
    int place = 0;
    for (int length = fill(text, buffer); length > 0; length = fill(text, buffer)) {
      for (int i = 0; i < length; ) {
        int codePoint = Character.codePointAt(buffer, i, length);
        i += Character.charCount(codePoint);
        boolean inWord =
            Character.isLetterOrDigit(codePoint) || (place > 0 && continues(codePoint));
        place = inWord ? Math.min(place, MAX_LENGTH) + 1 : 0;
        if (place <= MAX_LENGTH) {
          sink.accept(codePoint, place);
        }
      }
    }
    sink.accept('\n', 0);
  }

  static Map<String, Long> count(Reader text) throws IOException {
    Map<String, Long> asWritten = new HashMap<>();
    StringBuilder word = new StringBuilder();
    scan(
        text,
        (codePoint, place) -> {
          if (place > 0) {
            word.appendCodePoint(codePoint);
          } else if (!word.isEmpty()) {
            asWritten.merge(word.toString(), 1L, Long::sum);
            word.setLength(0);
          }
        });
    Map<String, Long> counts = new HashMap<>();
    asWritten.forEach((written, count) -> counts.merge(normalize(written), count, Long::sum));
    return counts;
  }

  /** Reads the next stretch, which never ends between the halves of a surrogate pair. */
  private static int fill(Reader text, char[] buffer) throws IOException {
    int length = text.read(buffer, 0, buffer.length - 1);
    if (length > 0 && Character.isHighSurrogate(buffer[length - 1])) {
      length += Math.max(0, text.read(buffer, length, 1));
    }
    return length;
  }

  private static boolean continues(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> true;
      case Character.FORMAT -> codePoint != ZERO_WIDTH_SPACE;
      default -> codePoint == '\'' || codePoint == '’';
    };
  }

  private static String normalize(String word) {
    String visible = INVISIBLE.matcher(word.replace('’', '\'')).replaceAll("");
    String trimmed = TAIL.matcher(visible).replaceFirst("");
    return Normalizer.normalize(trimmed.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }
}
