package dev.dengon.acceptance.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Ways to spoil a file of a data directory. */
enum Damage {
  TRUNCATE {
    @Override
    byte[] spoil(byte[] content, int offset, Random random) {
      return Arrays.copyOf(content, offset);
    }
  },
  FLIP {
    @Override
    byte[] spoil(byte[] content, int offset, Random random) {
      content[offset] ^= (byte) (1 << random.nextInt(8));
      return content;
    }
  };

  record Spoiled(Path file, int offset, int length) {}

  abstract byte[] spoil(byte[] content, int offset, Random random);

  /** Spoils a log or a snapshot two times in three, and else any file. */
  Spoiled spoilAFileIn(Path directory, Random random) throws IOException {
    String wanted = List.of("log_", "snapshot.", "").get(random.nextInt(3));
    List<Path> all = filesIn(directory);
    List<Path> preferred =
        all.stream().filter(file -> file.getFileName().toString().startsWith(wanted)).toList();
    List<Path> choice = preferred.isEmpty() ? all : preferred;
    Path file = choice.get((int) (random.nextDouble() * choice.size()));
    byte[] content = Files.readAllBytes(file);
    // An open log ends in zeros that hold nothing yet.
    int length = content.length;
    while (length > 1 && content[length - 1] == 0) {
      length--;
    }
    int offset = (int) (random.nextDouble() * length);
    Files.write(file, spoil(content, offset, random));
    return new Spoiled(file, offset, length);
  }

  static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths
          .filter(path -> Files.isRegularFile(path) && path.toFile().length() > 0)
          .sorted()
          .toList();
    }
  }
}
