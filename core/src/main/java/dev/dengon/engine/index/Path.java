package dev.dengon.engine.index;

import dev.dengon.Match;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place in a tuple: a field, then keys of nested maps, then perhaps a part of a dotted subject.
 *
 * @param word the position of a word, {@link #WHOLE} or {@link #WORD_COUNT}
 */
record Path(int field, List<@Nullable Object> keys, int word) {
  static final int WHOLE = -1;
  static final int WORD_COUNT = -2;

  /** Stands in for a hash where a tuple has nothing, or a template wants no one value. */
  static final long NO_HASH = Long.MIN_VALUE;

  static Path ofField(int field) {
    return new Path(field, List.of(), WHOLE);
  }

  Path withKey(@Nullable Object key) {
    List<@Nullable Object> longer = new ArrayList<>(keys);
    longer.add(key);
    return new Path(field, longer, WHOLE);
  }

  Path withWord(int word) {
    return new Path(field, keys, word);
  }

  /** Returns the whole value at this place, or {@link Values#ABSENT}. */
  @Nullable Object valueIn(Tuple tuple) {
    Object value = field < tuple.size() ? tuple.get(field) : Values.ABSENT;
    for (int i = 0; i < keys.size(); i++) {
      value = value instanceof Map<?, ?> map ? Values.lookUp(map, keys.get(i)) : Values.ABSENT;
    }
    return value;
  }

  /** Returns what the template wants of the whole value at this place, if it says. */
  @Nullable Match matchIn(Template template) {
    Match match = field < template.arity() ? condition(template.get(field)) : null;
    for (int i = 0; i < keys.size(); i++) {
      match = match instanceof Match.Has has ? condition(has.entries().get(keys.get(i))) : null;
    }
    return match;
  }

  static @Nullable Match condition(@Nullable Match match) {
    return match instanceof Match.Bind bind ? bind.match() : match;
  }

  long hashIn(Tuple tuple) {
    Object value = valueIn(tuple);
    if (word == WHOLE) {
      return Values.isAbsent(value) ? NO_HASH : Values.hash(value);
    }
    return value instanceof String subject ? hashOfWord(subject) : NO_HASH;
  }

  long hashIn(Template template) {
    Match match = matchIn(template);
    if (word == WHOLE) {
      return match instanceof Match.Equal equal ? Values.hash(equal.value()) : NO_HASH;
    } else if (!(match instanceof Match.Subject subject)) {
      return NO_HASH;
    } else if (word == WORD_COUNT) {
      return subject.isOpenEnded() ? NO_HASH : subject.words().size();
    } else {
      String literal = subject.literal(word);
      return literal == null ? NO_HASH : literal.hashCode();
    }
  }

  /** Agrees with {@link String#hashCode} of the word, without cutting it out. */
  private long hashOfWord(String subject) {
    int position = 0;
    int hash = 0;
    for (int i = 0; i < subject.length(); i++) {
      char letter = subject.charAt(i);
      if (letter != '.') {
        hash = position == word ? 31 * hash + letter : 0;
      } else if (position++ == word) {
        return hash;
      }
    }
    return word == WORD_COUNT ? position + 1 : position == word ? hash : NO_HASH;
  }
}
