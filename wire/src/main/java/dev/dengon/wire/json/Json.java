package dev.dengon.wire.json;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the JSON forms of {@code docs/json.md}. Every value survives the round trip.
 *
 * <p>The {@code parse} methods take one JSON text, and throw an {@link IllegalArgumentException}
 * that names the cause if it is anything but what they expect.
 */
public final class Json {
  private Json() {}

  /** Returns whether the text is JSON by its syntax, whatever it means. */
  public static boolean isWellFormed(String text) {
    return Syntax.isWellFormed(text);
  }

  /** Parses one field of a tuple. */
  public static @Nullable Object parseValue(String text) {
    return ValueDecoder.value(Syntax.parse(text));
  }

  public static Tuple parseTuple(String text) {
    return ValueDecoder.tuple(Syntax.parse(text));
  }

  /** Parses one field of a template. */
  public static Match parseMatch(String text) {
    return MatchDecoder.match(Syntax.parse(text));
  }

  public static Template parseTemplate(String text) {
    return MatchDecoder.template(Syntax.parse(text));
  }

  /** Parses a tuple, or an object with {@code tuple} or {@code tuples} and their options. */
  public static WriteRequest parseWrite(String text) {
    return WriteObjects.decode(Syntax.parse(text));
  }

  /** Returns a tuple, a value, or lists and maps of them, as one line. */
  public static String format(@Nullable Object value) {
    return ValueEncoder.encode(value);
  }

  /** Returns the bare tuple, or an object if the write has options. */
  public static String formatWrite(Write write) {
    return format(WriteObjects.encode(write));
  }
}
