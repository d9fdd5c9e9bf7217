package dev.dengon.wire.json;

import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.value.Describe;
import dev.dengon.value.Durations;
import dev.dengon.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON object that carries tuples together with their write options. */
final class WriteObjects {
  private static final List<String> KEYS =
      List.of("tuple", "tuples", "ttl_ms", "delay_ms", "priority", "if_absent", "ephemeral");

  private WriteObjects() {}

  static WriteRequest decode(@Nullable Object node) {
    if (node instanceof List) {
      return new WriteRequest(List.of(Write.of(ValueDecoder.tuple(node))), false);
    }
    Map<?, ?> object =
        Syntax.expect(node, Map.class, "a tuple is a JSON array, or an object with \"tuple\"");
    for (Object key : object.keySet()) {
      if (!KEYS.contains(String.valueOf(key))) {
        throw new IllegalArgumentException(
            "unknown key "
                + Describe.value(key)
                + "; a tuple is a JSON array, or an object with keys among "
                + KEYS);
      }
    }
    WriteOptions options = options(object);
    List<Write> writes = new ArrayList<>();
    for (Object tuple : tuples(object)) {
      writes.add(new Write(ValueDecoder.tuple(tuple), options));
    }
    return new WriteRequest(writes, flag(object, "if_absent"));
  }

  static Object encode(Write write) {
    WriteOptions options = write.options();
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("tuple", write.tuple());
    if (options.ttl() != null) {
      object.put("ttl_ms", Durations.toMillis(options.ttl()));
    }
    if (options.delay().isPositive()) {
      object.put("delay_ms", Durations.toMillis(options.delay()));
    }
    if (options.priority() != 0) {
      object.put("priority", options.priority());
    }
    if (options.ephemeral()) {
      object.put("ephemeral", true);
    }
    return object.size() == 1 ? write.tuple() : object;
  }

  private static List<?> tuples(Map<?, ?> object) {
    if (object.containsKey("tuple") == object.containsKey("tuples")) {
      throw new IllegalArgumentException("a write object has either \"tuple\" or \"tuples\"");
    }
    return object.containsKey("tuple")
        ? Collections.<@Nullable Object>singletonList(object.get("tuple"))
        : Syntax.expect(object.get("tuples"), List.class, "\"tuples\" is an array of tuples");
  }

  private static WriteOptions options(Map<?, ?> object) {
    long ttl = integer(object, "ttl_ms", 1, Long.MAX_VALUE);
    return new WriteOptions(
        ttl == 0 ? null : Duration.ofMillis(ttl),
        Duration.ofMillis(integer(object, "delay_ms", 0, Long.MAX_VALUE)),
        (int) integer(object, "priority", Integer.MIN_VALUE, Integer.MAX_VALUE),
        flag(object, "ephemeral"),
        Duration.ZERO);
  }

  /** Returns 0 if the key is absent or null. Numbers are equal by value, so 5.0 is as good as 5. */
  private static long integer(Map<?, ?> object, String key, long min, long max) {
    Object node = object.get(key);
    if (node == null) {
      return 0;
    } else if (node instanceof Number number
        && Values.equal(number, number.longValue())
        && number.longValue() >= min
        && number.longValue() <= max) {
      return number.longValue();
    }
    String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
    throw Syntax.mismatch(key + " is an integer " + range, node);
  }

  private static boolean flag(Map<?, ?> object, String key) {
    Object node = object.get(key);
    return node != null && Syntax.expect(node, Boolean.class, key + " is true or false");
  }
}
