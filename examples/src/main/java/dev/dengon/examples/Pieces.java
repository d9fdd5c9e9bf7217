package dev.dengon.examples;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Cuts files into tasks of one size, between words, however long their lines are. */
final class Pieces {
  /** In characters: enough work to dwarf a round trip, and little to lose with a worker. */
  static final int SIZE = 64 * 1024;

  interface Receiver {
    void accept(String piece) throws IOException, InterruptedException;
  }

  private Pieces() {}

  static void cut(List<Path> files, Receiver receiver) throws IOException, InterruptedException {
    StringBuilder piece = new StringBuilder();
    for (Path file : files) {
      try (Reader text = Files.newBufferedReader(file)) {
        Words.<InterruptedException>scan(
            text,
            (codePoint, place) -> {
              piece.appendCodePoint(codePoint);
              if (place == 0 && piece.length() >= SIZE) {
                receiver.accept(piece.toString());
                piece.setLength(0);
              }
            });
      }
    }
    if (!piece.isEmpty()) {
      receiver.accept(piece.toString());
    }
  }
}
