package dev.dengon.cli;

import dev.dengon.LimitException;
import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.wire.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads arguments as fields: JSON if they parse as JSON, and otherwise strings. */
final class Fields {
  static final String TUPLE_HELP =
      """
      %nA FIELD is JSON if it parses as JSON, else a string: 42 is a number and '"42"' a string. \
      One that starts with {, [ or " must parse. Put -- before fields that look like options.""";

  static final String TEMPLATE_HELP =
      """
      %nA FIELD is JSON if it parses as JSON, else a string. It matches an equal value, except for:
        _  or  null                 anything
        ...                         any further fields
        '{"$type": "int"}'          also string, float, number, bool, array, map...
        '{"$gte": 2, "$lt": 5}'     a range; also $gt and $lte
        '{"$in": ["a", "b"]}'       one of these
        '{"$regex": "^a"}'          a regular expression (RE2)
        '{"$subject": "news.*.>"}'  a dotted subject: * is one word, > the rest
        '{"$has": {"lang": "en"}}'  a map with these entries
        '{"$bind": "id"}'           a variable, equal wherever it recurs
        '{"$eq": null}'             null itself""";

  private Fields() {}

  static Tuple tuple(List<String> arguments) {
    return Tuple.copyOf(parseEach(arguments, Fields::value));
  }

  /** With no arguments, the template matches everything. */
  static Template template(List<String> arguments) {
    return arguments.isEmpty()
        ? Template.all()
        : Template.of(parseEach(arguments, Fields::match).toArray());
  }

  private static @Nullable Object value(String argument) {
    return isJson(argument) ? Json.parseValue(argument) : argument;
  }

  private static Match match(String argument) {
    return switch (argument) {
      case "_" -> Match.any();
      case "..." -> Match.rest();
      default -> isJson(argument) ? Json.parseMatch(argument) : Match.eq(argument);
    };
  }

  private static boolean isJson(String argument) {
    boolean mustParse = !argument.isEmpty() && "{[\"".indexOf(argument.charAt(0)) >= 0;
    return mustParse || Json.isWellFormed(argument);
  }

  private static List<@Nullable Object> parseEach(
      List<String> arguments, Function<String, @Nullable Object> parser) {
    List<@Nullable Object> fields = new ArrayList<>();
    for (String argument : arguments) {
      try {
        fields.add(parser.apply(argument));
      } catch (IllegalArgumentException | LimitException e) {
        throw new IllegalArgumentException(
            "field " + (fields.size() + 1) + ": " + e.getMessage(), e);
      }
    }
    return fields;
  }
}
