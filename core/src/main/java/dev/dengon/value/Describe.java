package dev.dengon.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Short forms of values for messages and reports. Long ones are cut; control characters escaped.
 */
public final class Describe {
  private static final int MAX_STRING_CHARS = 80;
  private static final int MAX_CHARS = 400;

  private final StringBuilder text = new StringBuilder();

  private Describe() {}

  public static String value(@Nullable Object value) {
    Describe describe = new Describe();
    describe.append(value);
    return describe.text.toString();
  }

  public static String sequence(String open, Collection<?> elements, String close) {
    Describe describe = new Describe();
    describe.appendAll(open, elements, close);
    return describe.text.toString();
  }

  /** Returns the start of a text, with anything that UTF-8 cannot carry replaced. */
  public static String cut(String text, int maxChars) {
    String start = text.length() <= maxChars ? text : text.substring(0, maxChars - 1) + "…";
    return new String(start.getBytes(UTF_8), UTF_8);
  }

  private void append(@Nullable Object value) {
    if (value instanceof String string) {
      appendQuoted(string);
    } else if (value instanceof List<?> list) {
      appendAll("[", list, "]");
    } else if (value instanceof Map<?, ?> map) {
      appendAll("{", map.entrySet(), "}");
    } else if (value instanceof Map.Entry<?, ?> entry) {
      append(entry.getKey());
      text.append(": ");
      append(entry.getValue());
    } else if (value instanceof Bytes bytes && bytes.size() > MAX_STRING_CHARS / 2) {
      text.append('<').append(bytes.size()).append(" bytes>");
    } else if (value instanceof Extension extension) {
      appendAll("extension(", List.of(extension.type(), extension.data()), ")");
    } else {
      text.append(value);
    }
  }

  private void appendAll(String open, Collection<?> elements, String close) {
    text.append(open);
    String separator = "";
    for (Object element : elements) {
      text.append(separator);
      if (text.length() > MAX_CHARS) {
        text.append('…');
        break;
      }
      append(element);
      separator = ", ";
    }
    text.append(close);
  }

  private void appendQuoted(String string) {
    text.append('"');
    int position = 0;
    while (position < Math.min(string.length(), MAX_STRING_CHARS)) {
      int letter = string.codePointAt(position);
      if (letter == '"' || letter == '\\') {
        text.append('\\').append((char) letter);
      } else if (Character.isISOControl(letter)
          || Character.getType(letter) == Character.SURROGATE) {
        text.append("\\u").append(HexFormat.of().toHexDigits((char) letter));
      } else {
        text.appendCodePoint(letter);
      }
      position += Character.charCount(letter);
    }
    text.append(position < string.length() ? "…\"" : "\"");
  }
}
