package dev.dengon.wire.json;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.ValueType;
import dev.dengon.value.Describe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns {@link Syntax} trees into templates. */
final class MatchDecoder {
  static final List<String> OPERATORS =
      List.of(
          "$eq",
          "$type",
          "$gt",
          "$gte",
          "$lt",
          "$lte",
          "$in",
          "$regex",
          "$subject",
          "$has",
          "$bind",
          "$rest");

  private static final List<String> BOUNDS = List.of("$gt", "$gte", "$lt", "$lte");

  private MatchDecoder() {}

  static Template template(@Nullable Object node) {
    List<?> fields = Syntax.expect(node, List.class, "a template is a JSON array");
    Object[] matches = new Object[fields.size()];
    for (int i = 0; i < matches.length; i++) {
      matches[i] = match(fields.get(i));
    }
    return Template.of(matches);
  }

  static Match match(@Nullable Object node) {
    if (node == null) {
      return Match.any();
    } else if (node instanceof Map<?, ?> object && !ValueDecoder.isValue(object)) {
      return fromOperators(object);
    }
    return Match.eq(ValueDecoder.value(node));
  }

  private static Match fromOperators(Map<?, ?> object) {
    Map<String, @Nullable Object> operands = new LinkedHashMap<>();
    for (var member : object.entrySet()) {
      String operator = String.valueOf(member.getKey());
      if (!OPERATORS.contains(operator)) {
        throw new IllegalArgumentException(
            "unknown operator " + Describe.value(operator) + "; the operators are " + OPERATORS);
      }
      operands.put(operator, member.getValue());
    }
    if (!operands.containsKey("$bind")) {
      return condition(operands);
    }
    String variable =
        Syntax.expect(operands.remove("$bind"), String.class, "$bind takes a variable's name");
    return Match.bind(variable, operands.isEmpty() ? Match.any() : condition(operands));
  }

  private static Match condition(Map<String, @Nullable Object> operands) {
    if (BOUNDS.containsAll(operands.keySet())) {
      return new Match.Range(
          bound(operands, "$gt", "$gte"),
          operands.containsKey("$gte"),
          bound(operands, "$lt", "$lte"),
          operands.containsKey("$lte"));
    } else if (operands.size() > 1) {
      throw new IllegalArgumentException(
          "a field has one condition or range, and perhaps $bind, but got " + operands.keySet());
    }
    String operator = operands.keySet().iterator().next();
    Object operand = operands.get(operator);
    return switch (operator) {
      case "$eq" -> Match.eq(ValueDecoder.value(operand));
      case "$type" -> Match.type(ValueType.named(text(operator, operand)));
      case "$regex" -> Match.regex(text(operator, operand));
      case "$subject" -> Match.subject(text(operator, operand));
      case "$in" ->
          Match.oneOf(
              ValueDecoder.values(Syntax.expect(operand, List.class, "$in takes an array")));
      case "$has" -> has(Syntax.expect(operand, Map.class, "$has takes an object"));
      default -> rest(operand);
    };
  }

  private static @Nullable Object bound(
      Map<String, @Nullable Object> operands, String excluding, String including) {
    if (operands.containsKey(excluding) && operands.containsKey(including)) {
      throw new IllegalArgumentException(
          "a range has " + excluding + " or " + including + ", not both");
    }
    String operator = operands.containsKey(excluding) ? excluding : including;
    Object operand = operands.get(operator);
    if (operand == null && operands.containsKey(operator)) {
      throw Syntax.mismatch(operator + " takes a number, string, timestamp or bytes", null);
    }
    return ValueDecoder.value(operand);
  }

  private static Match has(Map<?, ?> object) {
    @Nullable Object[] flat = ValueDecoder.keysAndNodes(object);
    Map<@Nullable Object, Match> entries = new LinkedHashMap<>();
    for (int i = 0; i < flat.length; i += 2) {
      if (entries.put(flat[i], match(flat[i + 1])) != null) {
        throw new IllegalArgumentException("$has names " + Describe.value(flat[i]) + " twice");
      }
    }
    return Match.has(entries);
  }

  private static Match rest(@Nullable Object operand) {
    if (operand instanceof Boolean wanted && wanted) {
      return Match.rest();
    }
    throw Syntax.mismatch("$rest takes true", operand);
  }

  private static String text(String operator, @Nullable Object operand) {
    return Syntax.expect(operand, String.class, operator + " takes a string");
  }
}
