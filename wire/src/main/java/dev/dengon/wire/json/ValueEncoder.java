package dev.dengon.wire.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dengon.Bytes;
import dev.dengon.Extension;
import dev.dengon.Tuple;
import dev.dengon.value.Freezer;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON, with a {@code $} form for each that JSON has no way to say. */
final class ValueEncoder {
  private final JsonGenerator json;

  private ValueEncoder(JsonGenerator json) {
    this.json = json;
  }

  static String encode(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Syntax.FACTORY.createGenerator(text)) {
      new ValueEncoder(json).write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Double number) {
      writeFloat(number);
    } else if (value instanceof Tuple tuple) {
      writeArray(tuple.fields());
    } else if (value instanceof List<?> elements) {
      writeArray(elements);
    } else if (value instanceof Map<?, ?> map) {
      writeMap(map);
    } else if (value instanceof Bytes bytes) {
      writeForm("$bytes", base64(bytes));
    } else if (value instanceof Instant instant) {
      writeForm("$timestamp", instant.toString());
    } else if (value instanceof Extension extension) {
      writeForm("$ext", List.of(extension.type(), base64(extension.data())));
    } else {
      write(Freezer.freeze(value));
    }
  }

  private void writeFloat(double number) throws IOException {
    if (Double.isFinite(number)) {
      json.writeNumber(number);
    } else {
      writeForm("$float", Double.toString(number));
    }
  }

  private void writeArray(List<?> elements) throws IOException {
    json.writeStartArray();
    for (Object element : elements) {
      write(element);
    }
    json.writeEndArray();
  }

  private void writeMap(Map<?, ?> map) throws IOException {
    for (Object key : map.keySet()) {
      if (!(key instanceof String) || ValueDecoder.isReserved(key)) {
        writePairs(map);
        return;
      }
    }
    json.writeStartObject();
    for (var entry : map.entrySet()) {
      json.writeFieldName((String) entry.getKey());
      write(entry.getValue());
    }
    json.writeEndObject();
  }

  private void writePairs(Map<?, ?> map) throws IOException {
    List<Object> pairs = new ArrayList<>(map.size());
    for (var entry : map.entrySet()) {
      pairs.add(Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()));
    }
    writeForm("$map", pairs);
  }

  private void writeForm(String form, Object content) throws IOException {
    json.writeStartObject();
    json.writeFieldName(form);
    write(content);
    json.writeEndObject();
  }

  private static String base64(Bytes bytes) {
    return Base64.getEncoder().encodeToString(bytes.toArray());
  }
}
