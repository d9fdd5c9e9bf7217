package dev.dengon.wire;

import dev.dengon.Input;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Template;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.msgpack.value.ValueType;

/** Unpacks templates, and the inputs and outputs of joins. */
final class TemplateReader {
  private final ValueReader reader;

  TemplateReader(ValueReader reader) {
    this.reader = reader;
  }

  Template template() throws IOException {
    Object[] matches = new Object[reader.fieldCount()];
    for (int i = 0; i < matches.length; i++) {
      matches[i] = match(0, false);
    }
    return Template.of(matches);
  }

  List<Input> inputs() throws IOException {
    Input[] inputs = new Input[reader.pairs()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = new Input(template(), reader.unpacker.unpackBoolean());
    }
    return List.of(inputs);
  }

  List<Output> outputs() throws IOException {
    Output[] outputs = new Output[reader.pairs()];
    for (int i = 0; i < outputs.length; i++) {
      List<@Nullable Object> fields = new ArrayList<>();
      for (int count = reader.fieldCount(); count > 0; count--) {
        fields.add(outputField());
      }
      outputs[i] = new Output(fields, reader.writeOptions());
    }
    return List.of(outputs);
  }

  private @Nullable Object outputField() throws IOException {
    if (!nextIsArray()) {
      return reader.value(0);
    }
    int size = reader.array();
    int tag = reader.unpacker.unpackInt();
    ValueReader.expectSize(size, tag == Protocol.MATCH_BIND ? 3 : 2, "an output's field");
    if (tag == Protocol.MATCH_EQUAL) {
      return reader.value(0);
    }
    String name = reader.string();
    Object addend = reader.value(0);
    if (tag != Protocol.MATCH_BIND || (addend != null && !(addend instanceof Number))) {
      throw new MalformedException(
          "an output's field is a value, or a variable with a number or nil to add");
    }
    return new Output.Variable(name, (Number) addend);
  }

  private boolean nextIsArray() throws IOException {
    return reader.unpacker.getNextFormat().getValueType() == ValueType.ARRAY;
  }

  private Match match(int depth, boolean insideVariable) throws IOException {
    if (!nextIsArray()) {
      return Match.eq(reader.value(depth));
    }
    int size = reader.array();
    int tag = reader.unpacker.unpackInt();
    int expected =
        switch (tag) {
          case Protocol.MATCH_ANY, Protocol.MATCH_REST -> 1;
          case Protocol.MATCH_BIND -> 3;
          case Protocol.MATCH_RANGE -> 5;
          default -> 2;
        };
    ValueReader.expectSize(size, expected, "a match");
    return switch (tag) {
      case Protocol.MATCH_ANY -> Match.any();
      case Protocol.MATCH_REST -> Match.rest();
      case Protocol.MATCH_EQUAL -> Match.eq(reader.value(depth));
      case Protocol.MATCH_TYPE -> Match.type(dev.dengon.ValueType.named(reader.string()));
      case Protocol.MATCH_RANGE ->
          new Match.Range(
              reader.value(depth),
              reader.unpacker.unpackBoolean(),
              reader.value(depth),
              reader.unpacker.unpackBoolean());
      case Protocol.MATCH_ONE_OF -> oneOf(depth);
      case Protocol.MATCH_REGEX -> regex();
      case Protocol.MATCH_SUBJECT -> subject();
      case Protocol.MATCH_HAS -> has(depth + 1);
      case Protocol.MATCH_BIND -> bind(depth, insideVariable);
      default -> throw new MalformedException("unknown kind of match " + tag);
    };
  }

  private Match oneOf(int depth) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int count = reader.array(); count > 0; count--) {
      values.add(reader.value(depth));
    }
    return new Match.OneOf(values);
  }

  private Match regex() throws IOException {
    Match.Regex regex = (Match.Regex) Match.regex(reader.string());
    reader.charge(2L * regex.pattern().programSize());
    return regex;
  }

  private Match subject() throws IOException {
    String pattern = reader.string();
    reader.charge(pattern.length());
    return Match.subject(pattern);
  }

  private Match has(int depth) throws IOException {
    reader.checkDepth(depth);
    Map<@Nullable Object, Match> entries = new LinkedHashMap<>();
    for (int count = reader.map(); count > 0; count--) {
      if (entries.put(reader.value(depth), match(depth, false)) != null) {
        throw new MalformedException("a map match names a key twice");
      }
    }
    return new Match.Has(entries);
  }

  private Match bind(int depth, boolean insideVariable) throws IOException {
    if (insideVariable) {
      throw new MalformedException("a variable cannot hold another variable");
    }
    return new Match.Bind(reader.string(), match(depth, true));
  }
}
