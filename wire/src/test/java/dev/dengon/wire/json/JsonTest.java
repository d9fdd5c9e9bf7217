package dev.dengon.wire.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.ValueType;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  @Test
  void printsTheDocumentedForms() {
    Bytes hi = Bytes.of("hi".getBytes(UTF_8));
    Tuple tuple =
        Tuple.of(
            1,
            1.0,
            "伝🫖",
            hi,
            Instant.EPOCH,
            Double.NaN,
            new Extension(5, hi),
            Map.of("$ref", 1),
            Map.of("a", 2));
    assertThat(Json.format(tuple))
        .isEqualTo(
            """
            [1,1.0,"伝🫖",{"$bytes":"aGk="},{"$timestamp":"1970-01-01T00:00:00Z"},{"$float":"NaN"},\
            {"$ext":[5,"aGk="]},{"$map":[["$ref",1]]},{"a":2}]""");
  }

  @Test
  void parsesEveryKindOfMatch() {
    Template parsed =
        Json.parseTemplate(
            """
            ["a", null, {"$eq": null}, {"$type": "int"}, {"$gte": 2, "$lt": 5}, {"$gt": "a"},
             {"$lte": {"$timestamp": "1970-01-01T01:00:00+01:00"}}, {"$in": ["a", null]},
             {"$regex": "^a"}, {"$subject": "news.*.>"}, {"$has": {"size": {"$lt": 9}}},
             {"$has": {"$map": [[1, null]]}}, {"$bind": "id"}, {"$gte": 1, "$bind": "n"},
             {"a": null}, {}, {"$rest": true}]""");
    assertThat(parsed.fields())
        .containsExactly(
            Match.eq("a"),
            Match.any(),
            Match.eq(null),
            Match.type(ValueType.INT),
            new Match.Range(2, true, 5, false),
            Match.above("a"),
            Match.atMost(Instant.EPOCH),
            Match.oneOf("a", null),
            Match.regex("^a"),
            Match.subject("news.*.>"),
            Match.has("size", Match.below(9)),
            Match.has(1, Match.any()),
            Match.bind("id"),
            Match.bind("n", Match.atLeast(1)),
            Match.eq(Collections.singletonMap("a", null)),
            Match.eq(Map.of()),
            Match.rest());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [{"$gtee": 1}]                     | unknown operator "$gtee"
      [{"$gt": 1, "size": 2}]            | unknown operator "size"
      [{"$gt": 1, "$gte": 2}]            | not both
      [{"$gt": null, "$lt": 2}]          | $gt takes a number
      [{"$gt": 1, "$lt": "z"}]           | of one kind
      [{"$type": "int", "$gt": 1}]       | one condition
      [{"$type": "integer"}]             | unknown type
      [{"$in": "a"}]                     | $in takes an array
      [{"$regex": 1}]                    | $regex takes a string
      [{"$bind": 1}]                     | $bind takes
      [{"$rest": false}]                 | $rest takes true
      [{"$rest": true}, 1]               | last field
      [{"size": {"$lt": 9}}]             | entry of $has
      [{"$has": {"$map": [[1,1],[1,2]]}}] | twice
      {"$type": "int"}                   | a template is a JSON array
      """)
  void namesWhatIsWrongWithATemplate(String json, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Json.parseTemplate(json))
        .withMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [9223372036854775808]              | 64-bit integer
      [1e999]                            | 64-bit float
      [{"a": 1, "a": 2}]                 | "a" twice
      [{"$map": [[1, 1], [1.0, 2]]}]     | twice
      [{"$map": [[1]]}]                  | [key, value] pairs
      [{"$bytes": "a b"}]                | Base64
      [{"$bytes": "", "a": 1}]           | only key
      [{"$timestamp": "2030-01-31"}]     | with a zone
      [{"$float": "nan"}]                | "NaN"
      [{"$ext": [128, ""]}]              | -128 to 127
      [{"$ref": 1}]                      | {"$map": [["$ref", VALUE]]}
      [{"$type": "int"}]                 | is a condition
      ["\\ud800"]                        | surrogate
      ["a", 1                            | ends before
      ["a"] ["b"]                        | second value starts at column 7
      ["a",]                             | near column
      [NaN]                              | not JSON
      7                                  | a tuple is a JSON array
      {"tuple": 7}                       | a tuple is a JSON array
      {"tuple": [], "tuples": []}        | either
      {"priority": 1}                    | either
      {"tuple": [], "ttl": 5}            | unknown key "ttl"
      {"tuple": [], "ttl_ms": 0}         | ttl_ms is an integer of at least 1
      {"tuple": [], "delay_ms": 1.5}     | delay_ms is an integer
      {"tuple": [], "priority": 1e10}    | priority is an integer from
      {"tuple": [], "if_absent": "yes"}  | true or false
      """)
  void namesWhatIsWrongWithAWrite(String json, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Json.parseWrite(json))
        .withMessageContaining(cause)
        .withMessageNotContaining("Feature");
  }

  @Test
  void refusesEndlessNestingWithoutOverflowingTheStack() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Json.parseTuple("[".repeat(100_000)))
        .withMessageContaining("nesting");
  }

  @Test
  void ifAbsentAppliesToEachTuple() {
    try (Space space = Space.open("mem:")) {
      space.write(Tuple.of(1));
      WriteRequest request = Json.parseWrite("{\"tuples\": [[1], [2], [2]], \"if_absent\": true}");
      assertThat(request.applyTo(space)).hasSize(1);
      assertThat(space.readAll(Template.all())).containsExactly(Tuple.of(1), Tuple.of(2));
    }
  }
}
