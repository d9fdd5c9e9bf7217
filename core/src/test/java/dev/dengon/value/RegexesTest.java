package dev.dengon.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dengon.Match;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexesTest {
  @Test
  void ordinaryExpressionsPass() {
    Map.of(
            "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", new UUID(1, 2).toString(),
            "(?i)^[a-z0-9._%+-]{1,64}@(?:[a-z0-9-]{1,63}\\.){1,8}[a-z]{2,63}$", "Ann@Example.org",
            "^(?:\\d{1,3}\\.){3}\\d{1,3}$", "127.0.0.1",
            "^.{0,1000}$", "anything",
            "^\\x{4e2d}\\x{6587}\\p{Han}{2}$", "中文字典",
            "(?i)abc-中文[а-я]+", "ABC-中文Ж",
            "^\\Q(a{9999}){9999}\\E[[:alpha:]{]+$", "(a{9999}){9999}x{",
            "[\\x{100}-\\x{2000}]", "\u1C80")
        .forEach(
            (expression, text) ->
                assertThat(Match.regex(expression).matches(text)).as(expression).isTrue());
  }

  @Test
  void repeatsThatWouldUnrollWithoutBoundAreRefused() {
    for (String expression :
        List.of(
            "((a{1000}){1000}){1000}",
            "(a{1,1000}){1,1000}",
            "(a{1000})(?i){1000}",
            "(a{1000})" + "(?iiiiiiiiiiii){100}".repeat(2),
            "(a{1000})\\Q\\E{1000}",
            "[!-[:alpha:](a{1000}){1000}]",
            "[](](a{1000}){1000}",
            "(".repeat(101) + ")".repeat(101),
            "()".repeat(2048),
            "a".repeat(4097))) {
      assertThatIllegalArgumentException()
          .as(expression)
          .isThrownBy(() -> Match.regex(expression))
          .withMessageContaining("is too large");
    }
  }

  @Test
  void ignoringTheCaseOfLettersThatRe2jCannotFoldIsRefused() {
    for (String expression :
        List.of(
            "(?i)\u1C80",
            "(?si:\\x{01C88})",
            "(?i)[\\x{100}-\\x{2000}]",
            "(?i)[^a-中]",
            "(?i)\\Q\u1C84")) {
      assertThatIllegalArgumentException()
          .as(expression)
          .isThrownBy(() -> Match.regex(expression))
          .withMessageContaining("U+1C80");
    }
  }

  @Test
  void badSyntaxIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Match.regex("(a"))
        .withMessage("bad RE2 regular expression \"(a\": missing closing )");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Match.regex("a{1001}"))
        .withMessageContaining("invalid repeat count");
  }

  @Test
  void theLongestAcceptedChainsFitInASmallStack() throws Exception {
    var matching =
        new java.util.concurrent.FutureTask<>(
            () ->
                Stream.of(
                        "a?".repeat(900),
                        "()".repeat(512),
                        "(|)".repeat(340),
                        "(a?){320}",
                        "^{1000}",
                        "a{0}".repeat(900),
                        "a{0,1}(?i){800}",
                        "a{0,1000}b{0,1000}",
                        "(a*".repeat(100) + "a{0,1000}" + ")*".repeat(100),
                        "a" + "(?i)?".repeat(800))
                    .allMatch(expression -> Match.regex(expression).matches("aab")));

    new Thread(null, matching, "small stack", 512 * 1024).start();

    assertThat(matching.get()).isTrue();
  }

  @Test
  void whateverIsAcceptedCompilesToASmallProgram() {
    Random random = new Random(0);
    List<String> pieces =
        List.of(
            "a",
            "(",
            ")",
            "(?:",
            "(?i)",
            "(a{60})",
            "{60}",
            "{0,60}",
            "{60,}",
            "{0}",
            "[",
            "]",
            "[:alpha:]",
            "-",
            "^",
            "\\",
            "\\Q",
            "\\E",
            "\\pL",
            "|",
            "*",
            "?",
            "\\x{41}");
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      String expression =
          random
              .ints(2 + random.nextInt(10), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      try {
        assertThat(Regexes.compile(expression).programSize()).as(expression).isLessThan(2 * 8192);
        accepted++;
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageContaining("regular expression");
      }
    }
    assertThat(accepted).isGreaterThan(2000);
  }
}
