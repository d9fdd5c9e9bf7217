package dev.dengon.engine;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.value.Measure;
import org.jspecify.annotations.Nullable;

/** Measures the values in a template as a tuple's are measured, so that the same limits hold. */
final class TemplateSize {
  long bytes;
  int depth;
  int variables;

  TemplateSize(Template template) {
    for (int i = 0; i < template.arity(); i++) {
      addMatch(template.get(i), 0);
    }
  }

  private void addMatch(Match match, int level) {
    if (match instanceof Match.Equal equal) {
      addValue(equal.value(), level);
    } else if (match instanceof Match.Range range) {
      addValue(range.low(), level);
      addValue(range.high(), level);
    } else if (match instanceof Match.OneOf oneOf) {
      // The list that holds the choices is no level of nesting.
      addValue(oneOf.values(), level - 1);
    } else if (match instanceof Match.Regex regex) {
      addValue(regex.expression(), level);
    } else if (match instanceof Match.Subject subject) {
      subject.words().forEach(word -> addValue(word, level));
    } else if (match instanceof Match.Bind bind) {
      variables++;
      addValue(bind.variable(), level);
      addMatch(bind.match(), level);
    } else if (match instanceof Match.Has has) {
      for (var entry : has.entries().entrySet()) {
        addValue(entry.getKey(), level + 1);
        addMatch(entry.getValue(), level + 1);
      }
    }
  }

  private void addValue(@Nullable Object value, int level) {
    long measure = Measure.of(value);
    bytes += Measure.bytes(measure);
    depth = Math.max(depth, level + Measure.depth(measure));
  }
}
