package dev.dengon.wire.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.dengon.value.Describe;
import dev.dengon.value.Measure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON text into a tree of null, Boolean, Long, Double, String, List and Map, in which {@code
 * $} means nothing yet.
 */
final class Syntax {
  /** A {@code $map} spends three levels of JSON on one of a value; the rest is for wrappers. */
  private static final int MAX_DEPTH = 3 * Measure.MAX_DEPTH + 8;

  /** The exact decimal form of a double can take more than Jackson's 1,000 characters. */
  private static final int MAX_NUMBER_CHARS = 4096;

  /** Sizes are for the space's limits to judge, so Jackson's own are lifted. */
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(MAX_NUMBER_CHARS)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private Syntax() {}

  static boolean isWellFormed(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException("not JSON: there is no text");
      }
      Object tree = read(parser, 0);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException(
            "not JSON: a second value starts at column "
                + parser.currentTokenLocation().getColumnNr());
      }
      return tree;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("not JSON: " + explain(e), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object read(JsonParser parser, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "a value nests more than " + Measure.MAX_DEPTH + " deep (limit: nesting)");
    }
    return switch (parser.currentToken()) {
      case START_ARRAY -> readArray(parser, depth + 1);
      case START_OBJECT -> readObject(parser, depth + 1);
      case VALUE_NUMBER_INT -> readInteger(parser);
      case VALUE_NUMBER_FLOAT -> readFloat(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }

  private static List<@Nullable Object> readArray(JsonParser parser, int depth) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(read(parser, depth));
    }
    return elements;
  }

  private static Map<String, @Nullable Object> readObject(JsonParser parser, int depth)
      throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (members.containsKey(key)) {
        throw new IllegalArgumentException(
            "an object has the key " + Describe.value(key) + " twice");
      }
      parser.nextToken();
      members.put(key, read(parser, depth));
    }
    return members;
  }

  private static long readInteger(JsonParser parser) throws IOException {
    if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      throw outOfRange(parser, "integer");
    }
    return parser.getLongValue();
  }

  private static double readFloat(JsonParser parser) throws IOException {
    double number = parser.getDoubleValue();
    if (Double.isInfinite(number)) {
      throw outOfRange(parser, "float");
    }
    return number;
  }

  private static IllegalArgumentException outOfRange(JsonParser parser, String type)
      throws IOException {
    return new IllegalArgumentException(
        "the number "
            + Describe.value(parser.getText())
            + " does not fit in a 64-bit "
            + type
            + "; in double quotes it is a string");
  }

  /** Keeps Jackson's diagnosis and drops its advice, which is about Jackson's settings. */
  private static String explain(JsonProcessingException e) {
    String message = e.getOriginalMessage();
    if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return "it ends before a string, array or object is closed";
    }
    String diagnosis =
        message.replaceFirst(
            "(?s)(: enable `| \\(for \\w+ starting| \\(not recognized|, from `).*", "");
    return e.getLocation() == null
        ? diagnosis
        : diagnosis + ", near column " + e.getLocation().getColumnNr();
  }

  /** Returns a node of the tree as the type that its place calls for. */
  static <T> T expect(@Nullable Object node, Class<T> type, String rule) {
    if (!type.isInstance(node)) {
      throw mismatch(rule, node);
    }
    return type.cast(requireNonNull(node));
  }

  /** Returns an array of exactly two. */
  static List<?> expectPair(@Nullable Object node, String rule) {
    if (node instanceof List<?> pair && pair.size() == 2) {
      return pair;
    }
    throw mismatch(rule, node);
  }

  static IllegalArgumentException mismatch(String rule, @Nullable Object node) {
    return new IllegalArgumentException(rule + ", but got " + Describe.value(node));
  }
}
