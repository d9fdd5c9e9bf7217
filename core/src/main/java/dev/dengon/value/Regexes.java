package dev.dengon.value;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles RE2 expressions within a bound, since RE2/J unrolls repeats with none of its own. */
public final class Regexes {
  /** Keeps the compiled program small, and RE2/J's recursion over it within a thread's stack. */
  private static final int MAX_UNROLLED_LENGTH = 4096;

  private static final int MAX_GROUP_DEPTH = 100;

  private Regexes() {}

  public static Pattern compile(String expression) {
    if (expression.length() > MAX_UNROLLED_LENGTH
        || unrolledLength(expression) > MAX_UNROLLED_LENGTH) {
      throw new IllegalArgumentException(
          "the regular expression "
              + Describe.value(expression)
              + " is longer than "
              + MAX_UNROLLED_LENGTH
              + " characters with its repeats written out, or nests more than "
              + MAX_GROUP_DEPTH
              + " groups");
    }
    try {
      return Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "bad RE2 regular expression " + Describe.value(expression) + ": " + e.getDescription(),
          e);
    }
  }

  /** Returns an upper estimate, or anything past the bound as soon as it gets there. */
  private static long unrolledLength(String expression) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long total = 0;
    long lastItem = 0;
    for (int i = 0; i < expression.length() && total <= MAX_UNROLLED_LENGTH; i++) {
      char letter = expression.charAt(i);
      int repeats = letter == '{' ? repeatsAt(expression, i) : -1;
      if (repeats >= 0) {
        total += lastItem * Math.max(0, repeats - 1);
        lastItem *= Math.max(1, repeats);
        i = expression.indexOf('}', i);
      } else if (letter == '(') {
        groupStarts.push(total);
        total += groupStarts.size() > MAX_GROUP_DEPTH ? MAX_UNROLLED_LENGTH : 1;
      } else if (letter == ')' && !groupStarts.isEmpty()) {
        long group = ++total - groupStarts.pop();
        // A group that only sets flags leaves a repeat after it to the item before.
        lastItem = expression.lastIndexOf("(?", i) >= 0 && group <= 10 ? group + lastItem : group;
      } else if (letter == '*' || letter == '+' || letter == '?') {
        total++;
        lastItem++;
      } else if (expression.startsWith("\\Q", i)) {
        int end = expression.indexOf("\\E", i);
        int quoted = (end < 0 ? expression.length() : end) - i - 2;
        total += quoted;
        lastItem = quoted == 0 ? lastItem : 1;
        i += quoted + 3;
      } else {
        i = letter == '\\' ? i + 1 : letter == '[' ? endOfClass(expression, i) : i;
        total++;
        lastItem = 1;
      }
    }
    return total;
  }

  /** Returns the larger count of a repeat such as <code>{2,5}</code>, or -1 if none starts here. */
  private static int repeatsAt(String expression, int start) {
    var repeat =
        java.util.regex.Pattern.compile("\\{(\\d{1,4})(?:,(\\d{1,4})?)?}")
            .matcher(expression)
            .region(start, expression.length());
    return repeat.lookingAt()
        ? Integer.parseInt(repeat.group(repeat.group(2) == null ? 1 : 2))
        : -1;
  }

  private static int endOfClass(String expression, int start) {
    int i = start + (expression.startsWith("[^", start) ? 2 : 1);
    for (int first = i;
        i < expression.length() && (i == first || expression.charAt(i) != ']');
        i++) {
      if (expression.charAt(i) == '\\') {
        i++;
      } else if (expression.startsWith("[:", i) && expression.indexOf(":]", i) > 0) {
        i = expression.indexOf(":]", i) + 1;
      }
    }
    return i;
  }
}
