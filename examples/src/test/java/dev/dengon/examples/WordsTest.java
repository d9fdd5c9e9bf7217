package dev.dengon.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WordsTest {
  private static Map<String, Long> count(String text) throws IOException {
    return Words.count(new StringReader(text));
  }

  @Test
  void wordsOfAnyScriptStayWhole() throws IOException {
    assertThat(count("Привет, привет! हिन्दी 伝言、伝言。ΟΔΟΣ οδος 𐐀𐐨 مرحبا"))
        .isEqualTo(
            Map.of("привет", 2L, "हिन्दी", 1L, "伝言", 2L, "οδος", 2L, "𐐨𐐨", 1L, "مرحبا", 1L));
  }

  @Test
  void howAWordWasSavedDoesNotMatter() throws IOException {
    assertThat(count("\uFEFFCafé\r\ncafe\u0301\u00A0ca\u00ADfé\r'don't' DON’T"))
        .isEqualTo(Map.of("café", 3L, "don't", 2L));
  }

  @Test
  void aSurrogatePairSurvivesTheEdgeOfABuffer() throws IOException {
    assertThat(count("𐐨 ".repeat(20_000))).isEqualTo(Map.of("𐐨", 20_000L));
  }

  @Test
  void aHugeWordIsCountedByItsStart() throws IOException {
    assertThat(count("a".repeat(1_000_000) + " b"))
        .isEqualTo(Map.of("a".repeat(Words.MAX_LENGTH), 1L, "b", 1L));
  }
}
