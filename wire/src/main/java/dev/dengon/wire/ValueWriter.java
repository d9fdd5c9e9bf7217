package dev.dengon.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.Bytes;
import dev.dengon.ClaimOptions;
import dev.dengon.Extension;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Match;
import dev.dengon.Output;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.WriteOptions;
import dev.dengon.command.Hello;
import dev.dengon.value.Durations;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessagePacker;

/** Packs values, and the tuples, templates and options made of them. */
final class ValueWriter {

  final MessagePacker packer;
  private final FrameOutput output;

  ValueWriter(FrameOutput output) {
    this.output = output;
    this.packer = output.packer;
  }

  /** Packs a frozen value. */
  void value(@Nullable Object value) throws IOException {
    if (value instanceof String text) {
      string(text);
    } else if (value instanceof Long number) {
      packer.packLong(number);
    } else if (value instanceof Bytes bytes) {
      packer.packBinaryHeader(bytes.size());
      output.payload(bytes);
    } else if (value instanceof Double number) {
      packer.packDouble(number);
    } else {
      otherValue(value);
    }
  }

  private void otherValue(@Nullable Object value) throws IOException {
    if (value == null) {
      packer.packNil();
    } else if (value instanceof Boolean flag) {
      packer.packBoolean(flag);
    } else if (value instanceof List<?> list) {
      packer.packArrayHeader(list.size());
      for (int i = 0; i < list.size(); i++) {
        value(list.get(i));
      }
    } else if (value instanceof Map<?, ?> map) {
      packer.packMapHeader(map.size());
      for (var entry : map.entrySet()) {
        value(entry.getKey());
        value(entry.getValue());
      }
    } else if (value instanceof Instant instant) {
      packer.packTimestamp(instant);
    } else {
      Extension extension = (Extension) value;
      packer.packExtensionTypeHeader((byte) extension.type(), extension.data().size());
      output.payload(extension.data());
    }
  }

  void string(String text) throws IOException {
    byte[] encoded = text.getBytes(UTF_8);
    packer.packRawStringHeader(encoded.length);
    packer.writePayload(encoded);
  }

  /** Packs milliseconds, with nil for no limit. */
  void millis(long millis) throws IOException {
    if (millis == Durations.FOREVER) {
      packer.packNil();
    } else {
      packer.packLong(millis);
    }
  }

  void tuple(Tuple tuple) throws IOException {
    packer.packArrayHeader(tuple.size());
    for (int i = 0; i < tuple.size(); i++) {
      value(tuple.get(i));
    }
  }

  /** Packs tuples and their options in turn. */
  void writes(List<Write> writes) throws IOException {
    packer.packArrayHeader(2 * writes.size());
    for (int i = 0; i < writes.size(); i++) {
      write(writes.get(i));
    }
  }

  void write(Write write) throws IOException {
    tuple(write.tuple());
    options(write.options());
  }

  @SuppressWarnings("ReferenceEquality")
  private void options(WriteOptions options) throws IOException {
    if (options == WriteOptions.DEFAULT) {
      packer.packNil();
      return;
    }
    packer.packArrayHeader(4);
    millis(Durations.toMillis(options.ttl()));
    millis(Durations.toMillis(options.delay()));
    packer.packInt(options.priority());
    packer.packBoolean(options.ephemeral());
  }

  void options(ClaimOptions options) throws IOException {
    packer.packArrayHeader(3);
    millis(Durations.toMillis(options.lease()));
    millis(Durations.toMillis(options.deadline()));
    packer.packInt(options.attempts());
  }

  /** Packs six elements. */
  void hello(Hello hello) throws IOException {
    string(hello.space());
    string(hello.name());
    packer.packLong(hello.leaseMillis()).packLong(hello.client());
    value(hello.secret());
    packer.packLong(hello.received());
  }

  void limits(Limits limits) throws IOException {
    packer.packMapHeader(Limits.Limit.values().length);
    for (Limits.Limit limit : Limits.Limit.values()) {
      string(limit.name());
      packer.packLong(limits.get(limit));
    }
  }

  void inputs(List<Input> inputs) throws IOException {
    packer.packArrayHeader(2 * inputs.size());
    for (Input input : inputs) {
      template(input.template());
      packer.packBoolean(input.takes());
    }
  }

  void outputs(List<Output> outputs) throws IOException {
    packer.packArrayHeader(2 * outputs.size());
    for (Output output : outputs) {
      packer.packArrayHeader(output.fields().size());
      for (Object field : output.fields()) {
        if (field instanceof Output.Variable variable) {
          tagged(Protocol.MATCH_BIND, 2);
          string(variable.name());
          value(variable.addend());
        } else {
          literal(field);
        }
      }
      options(output.options());
    }
  }

  void template(Template template) throws IOException {
    int size = template.arity() + (template.isOpenEnded() ? 1 : 0);
    packer.packArrayHeader(size);
    for (int i = 0; i < size; i++) {
      match(template.get(i));
    }
  }

  private void match(Match match) throws IOException {
    if (match instanceof Match.Equal equal) {
      literal(equal.value());
    } else if (match instanceof Match.Any) {
      tagged(Protocol.MATCH_ANY, 0);
    } else if (match instanceof Match.OfType type) {
      tagged(Protocol.MATCH_TYPE, 1);
      string(type.type().label());
    } else if (match instanceof Match.Bind bind) {
      tagged(Protocol.MATCH_BIND, 2);
      string(bind.variable());
      match(bind.match());
    } else if (match instanceof Match.Range range) {
      tagged(Protocol.MATCH_RANGE, 4);
      value(range.low());
      packer.packBoolean(range.lowIncluded());
      value(range.high());
      packer.packBoolean(range.highIncluded());
    } else if (match instanceof Match.OneOf oneOf) {
      tagged(Protocol.MATCH_ONE_OF, 1);
      value(oneOf.values());
    } else if (match instanceof Match.Regex regex) {
      tagged(Protocol.MATCH_REGEX, 1);
      string(regex.expression());
    } else if (match instanceof Match.Subject subject) {
      tagged(Protocol.MATCH_SUBJECT, 1);
      string(subject.pattern());
    } else if (match instanceof Match.Has has) {
      tagged(Protocol.MATCH_HAS, 1);
      packer.packMapHeader(has.entries().size());
      for (var entry : has.entries().entrySet()) {
        value(entry.getKey());
        match(entry.getValue());
      }
    } else {
      tagged(Protocol.MATCH_REST, 0);
    }
  }

  /** Arrays stand for matches, so only an array value needs a tag to stand for itself. */
  private void literal(@Nullable Object value) throws IOException {
    if (value instanceof List) {
      tagged(Protocol.MATCH_EQUAL, 1);
    }
    value(value);
  }

  private void tagged(int tag, int arguments) throws IOException {
    packer.packArrayHeader(arguments + 1);
    packer.packInt(tag);
  }
}
