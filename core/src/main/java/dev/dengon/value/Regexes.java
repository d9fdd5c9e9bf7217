package dev.dengon.value;

import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles RE2 expressions within a bound, since RE2/J unrolls repeats with none of its own. */
public final class Regexes {
  private static final int MAX_CHARS = 4096;

  /** Keeps the compiled program small. A letter or class counts as one. */
  private static final int MAX_UNROLLED_LENGTH = 8192;

  /**
   * What a bracket, operator or anchor counts as. RE2/J recurses over a run of them while it
   * matches, inside the engine, where a stack overflow would leave a step half done.
   */
  private static final int OPERATOR = 8;

  /**
   * Compiling recurses over the copies of a repeat, so a larger expression gets a stack of its own.
   */
  private static final int MAX_LENGTH_ON_CALLERS_STACK = 512;

  private static final int COMPILER_STACK_BYTES = 16 << 20;

  private static final int MAX_GROUP_DEPTH = 100;

  /** RE2/J never returns from ignoring the case of these old forms of Cyrillic letters. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,4})(?:,(\\d{1,4})?)?}");
  private static final Pattern BAR_OR_ANCHOR = Pattern.compile("[|^$]|\\\\[bBAz]");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[a-zA-Z-]*\\)");
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern NAMED_CLASS =
      Pattern.compile("\\[:\\^?[a-z]+:]|\\\\[dDsSwW]|\\\\[pP](?:\\{[^}]*}|.)");
  private static final Pattern LETTER =
      Pattern.compile(
          "\\\\x\\{0*(\\p{XDigit}{1,6})}|\\\\x\\p{XDigit}{2}|\\\\[0-7]{1,3}|\\\\?(.)",
          Pattern.DOTALL);

  private final String expression;
  private final boolean ignoresCase;
  private int position;

  private Regexes(String expression) {
    this.expression = expression;
    this.ignoresCase = IGNORES_CASE.matcher(expression).find();
  }

  public static com.google.re2j.Pattern compile(String expression) {
    long length =
        expression.length() > MAX_CHARS ? Long.MAX_VALUE : new Regexes(expression).unrolledLength();
    if (length > MAX_UNROLLED_LENGTH) {
      throw new IllegalArgumentException(
          "the regular expression "
              + Describe.value(expression)
              + " is too large: the limits are "
              + MAX_CHARS
              + " characters, "
              + MAX_GROUP_DEPTH
              + " nested groups and, with repeats written out, "
              + MAX_UNROLLED_LENGTH
              + " letters, where an operator counts as "
              + OPERATOR);
    } else if (length <= MAX_LENGTH_ON_CALLERS_STACK) {
      return compileHere(expression);
    }
    try {
      return CompletableFuture.supplyAsync(
              () -> compileHere(expression),
              task -> new Thread(null, task, "dengon-regex", COMPILER_STACK_BYTES).start())
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof IllegalArgumentException refusal ? refusal : e;
    }
  }

  private static com.google.re2j.Pattern compileHere(String expression) {
    try {
      return com.google.re2j.Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "bad RE2 regular expression " + Describe.value(expression) + ": " + e.getDescription(),
          e);
    }
  }

  /** Returns an upper estimate, or anything past the bound as soon as it gets there. */
  private long unrolledLength() {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long total = 0;
    long lastItem = 0;
    while (position < expression.length() && total <= MAX_UNROLLED_LENGTH) {
      Matcher repeat = skip(REPEAT);
      if (repeat != null) {
        int repeats = Math.max(1, Integer.parseInt(repeat.group(repeat.group(2) == null ? 1 : 2)));
        // Each copy that may be left out costs a branch as well.
        long unrolled =
            (repeat.group().contains(",") ? lastItem + 1 : lastItem) * repeats + OPERATOR;
        total += unrolled - lastItem;
        lastItem = unrolled;
      } else if (skip(FLAGS) != null) {
        // A repeat after a group that only sets flags goes to the item before.
        total++;
      } else if (skip("(")) {
        groupStarts.push(total);
        total += groupStarts.size() > MAX_GROUP_DEPTH ? MAX_UNROLLED_LENGTH : OPERATOR;
      } else if (!groupStarts.isEmpty() && skip(")")) {
        total += OPERATOR;
        lastItem = total - groupStarts.pop();
      } else if (skip("*") || skip("+") || skip("?")) {
        total += OPERATOR;
        lastItem += OPERATOR;
      } else if (skip(BAR_OR_ANCHOR) != null) {
        total += OPERATOR;
        lastItem = OPERATOR;
      } else if (skip("\\Q")) {
        for (; position < expression.length() && !skip("\\E"); position++) {
          checkFoldable(expression.charAt(position), expression.charAt(position));
          total++;
          lastItem = 1;
        }
      } else {
        if (skip("[")) {
          skipClass();
        } else if (skip(NAMED_CLASS) == null) {
          int letter = nextLetter();
          checkFoldable(letter, letter);
        }
        total++;
        lastItem = 1;
      }
    }
    return total;
  }

  private void skipClass() {
    skip("^");
    do {
      if (position < expression.length() && skip(NAMED_CLASS) == null) {
        int low = nextLetter();
        boolean isRange = !expression.startsWith("-]", position) && skip("-");
        checkFoldable(low, isRange ? nextLetter() : low);
      }
    } while (position < expression.length() && !skip("]"));
  }

  /** Returns the next letter's code point, or 0 for the escapes that stay below U+0200. */
  private int nextLetter() {
    Matcher letter = skip(LETTER);
    if (letter != null && letter.group(1) != null) {
      return Integer.parseInt(letter.group(1), 16);
    }
    return letter == null || letter.group(2) == null ? 0 : letter.group(2).codePointAt(0);
  }

  private void checkFoldable(int low, int high) {
    if (ignoresCase && low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE) {
      throw new IllegalArgumentException(
          "the regular expression "
              + Describe.value(expression)
              + " ignores case and covers a letter from U+1C80 to U+1C88, which is not supported; drop (?i) or leave those letters out");
    }
  }

  private boolean skip(String text) {
    boolean found = expression.startsWith(text, position);
    position += found ? text.length() : 0;
    return found;
  }

  private @Nullable Matcher skip(Pattern token) {
    Matcher matcher = token.matcher(expression).region(position, expression.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }
}
