package dev.dengon.wire.json;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Tuple;
import dev.dengon.value.Describe;
import dev.dengon.value.Freezer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns {@link Syntax} trees into values, giving the {@code $} forms their meaning. */
final class ValueDecoder {
  private static final List<String> FORMS =
      List.of("$bytes", "$timestamp", "$float", "$ext", "$map");

  private ValueDecoder() {}

  static Tuple tuple(@Nullable Object node) {
    return Tuple.of(values(Syntax.expect(node, List.class, "a tuple is a JSON array")));
  }

  static @Nullable Object value(@Nullable Object node) {
    if (node instanceof List<?> elements) {
      return Freezer.adoptList(values(elements));
    } else if (node instanceof Map<?, ?> object) {
      return fromObject(object);
    }
    return node;
  }

  static @Nullable Object[] values(List<?> nodes) {
    @Nullable Object[] values = new Object[nodes.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(nodes.get(i));
    }
    return values;
  }

  /** Returns whether a key is one that JSON objects keep for forms and operators. */
  static boolean isReserved(@Nullable Object key) {
    return key instanceof String text && text.startsWith("$");
  }

  /** Returns whether an object spells a value, rather than a condition on one. */
  static boolean isValue(Map<?, ?> object) {
    for (Object key : object.keySet()) {
      if (isReserved(key) && !FORMS.contains(key)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the keys of an object or a {@code $map}, each followed by its undecoded value. */
  static @Nullable Object[] keysAndNodes(Map<?, ?> object) {
    List<@Nullable Object> flat = new ArrayList<>(2 * object.size());
    if (object.size() == 1 && object.containsKey("$map")) {
      String rule = "$map takes an array of [key, value] pairs";
      for (Object entry : Syntax.expect(object.get("$map"), List.class, rule)) {
        List<?> pair = Syntax.expectPair(entry, rule);
        flat.add(value(pair.get(0)));
        flat.add(pair.get(1));
      }
    } else {
      for (var member : object.entrySet()) {
        if (isReserved(member.getKey())) {
          throw misplaced(member.getKey());
        }
        flat.add(member.getKey());
        flat.add(member.getValue());
      }
    }
    return flat.toArray();
  }

  private static Object fromObject(Map<?, ?> object) {
    Object form = object.size() == 1 ? object.keySet().iterator().next() : "";
    Object content = object.get(form);
    return switch (String.valueOf(form)) {
      case "$bytes" -> bytes(content, "$bytes takes a Base64 string");
      case "$timestamp" -> timestamp(content);
      case "$float" -> nonFinite(content);
      case "$ext" -> extension(content);
      default -> map(object);
    };
  }

  private static Object map(Map<?, ?> object) {
    @Nullable Object[] flat = keysAndNodes(object);
    for (int i = 1; i < flat.length; i += 2) {
      flat[i] = value(flat[i]);
    }
    return Freezer.adoptMap(flat);
  }

  private static Bytes bytes(@Nullable Object node, String rule) {
    try {
      return Bytes.of(Base64.getDecoder().decode(Syntax.expect(node, String.class, rule)));
    } catch (IllegalArgumentException e) {
      throw Syntax.mismatch(rule, node);
    }
  }

  private static Instant timestamp(@Nullable Object node) {
    String rule = "$timestamp takes a time with a zone, such as \"2030-01-31T12:00:00Z\"";
    try {
      return Instant.parse(Syntax.expect(node, String.class, rule));
    } catch (DateTimeException e) {
      throw Syntax.mismatch(rule, node);
    }
  }

  private static Double nonFinite(@Nullable Object node) {
    if (node instanceof String name && List.of("NaN", "Infinity", "-Infinity").contains(name)) {
      return Double.valueOf(name);
    }
    throw Syntax.mismatch("$float takes \"NaN\", \"Infinity\" or \"-Infinity\"", node);
  }

  private static Extension extension(@Nullable Object node) {
    String rule = "$ext takes [type from -128 to 127, Base64 string]";
    List<?> pair = Syntax.expectPair(node, rule);
    if (pair.get(0) instanceof Long type && type == type.byteValue()) {
      return new Extension(type.intValue(), bytes(pair.get(1), rule));
    }
    throw Syntax.mismatch(rule, node);
  }

  private static IllegalArgumentException misplaced(@Nullable Object key) {
    String name = Describe.value(key);
    String cause;
    if (FORMS.contains(String.valueOf(key))) {
      cause = " must be the only key of its object, where a value is expected";
    } else if (MatchDecoder.OPERATORS.contains(String.valueOf(key))) {
      cause = " is a condition, which can only be a template's field or an entry of $has";
    } else {
      cause = " is none of " + FORMS;
    }
    return new IllegalArgumentException(
        name + cause + "; a map with that key is {\"$map\": [[" + name + ", VALUE]]}");
  }
}
