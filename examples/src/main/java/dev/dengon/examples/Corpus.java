package dev.dengon.examples;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The UTF-8 text files under some paths, each once, and their words as one thread counts them. That
 * first reading also finds the files that are not text.
 */
final class Corpus {
  /** What lies in the project's directory but is not its source. */
  private static final Set<String> NOT_SOURCES = Set.of(".git", ".idea", "target", "dengon-data");

  /** Past this many, skipped files are only counted. */
  private static final int MAX_NOTES = 20;

  private final Set<String> leftOut;
  private final Report report;
  private final Set<Path> visited = new HashSet<>();
  private final List<Path> files = new ArrayList<>();
  private final Map<String, Long> counts = new HashMap<>();
  private int skipped;

  private Corpus(Set<String> leftOut, Report report) {
    this.leftOut = leftOut;
    this.report = report;
  }

  /**
   * Reads the paths, or the project's sources if there are none.
   *
   * @throws IllegalArgumentException if a path cannot be read, or every file was skipped
   */
  static Corpus read(List<String> paths, Report report) {
    Corpus corpus = new Corpus(paths.isEmpty() ? NOT_SOURCES : Set.of(), report);
    for (String path : paths.isEmpty() ? List.of(System.getProperty("dengon.home", ".")) : paths) {
      if (path.isEmpty()) {
        throw new IllegalArgumentException("a path is empty");
      }
      corpus.visit(Path.of(path));
    }
    if (corpus.skipped > MAX_NOTES) {
      report.note("skipped " + (corpus.skipped - MAX_NOTES) + " more");
    }
    if (corpus.files.isEmpty() && corpus.skipped > 0) {
      throw new IllegalArgumentException("found no file of UTF-8 text to count");
    }
    return corpus;
  }

  List<Path> files() {
    return files;
  }

  Map<String, Long> sequentialCounts() {
    return counts;
  }

  private void visit(Path path) {
    try {
      if (Files.exists(path) && !Files.isDirectory(path) && !Files.isRegularFile(path)) {
        skip(path, "not a regular file");
      } else if (visited.add(path.toRealPath())) {
        if (Files.isDirectory(path)) {
          visitEntries(path);
        } else {
          count(path);
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + path + ": " + reason(e), e);
    }
  }

  private void visitEntries(Path directory) throws IOException {
    Set<Path> entries = new TreeSet<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(directory)) {
      listing.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    for (Path entry : entries) {
      if (leftOut.contains(String.valueOf(entry.getFileName()))) {
        continue;
      }
      if (Files.isSymbolicLink(entry) && !Files.isRegularFile(entry)) {
        skip(entry, "a link that does not lead to a file");
      } else {
        visit(entry);
      }
    }
  }

  private void count(Path file) throws IOException {
    try (Reader text = new WithoutNul(Files.newBufferedReader(file))) {
      Words.count(text).forEach((word, count) -> counts.merge(word, count, Long::sum));
      files.add(file);
    } catch (CharacterCodingException e) {
      skip(file, "binary, or text in another encoding than UTF-8");
    }
  }

  private void skip(Path path, String reason) {
    if (++skipped <= MAX_NOTES) {
      report.note("skipped " + path + ": " + reason);
    }
  }

  private static String reason(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file or directory";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException other -> String.valueOf(other.getReason());
      default -> String.valueOf(e.getMessage());
    };
  }

  /** Refuses NUL, which is valid UTF-8 but is found in no text. */
  private static final class WithoutNul extends FilterReader {
    WithoutNul(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, length);
      for (int i = 0; i < read; i++) {
        if (buffer[offset + i] == 0) {
          throw new CharacterCodingException();
        }
      }
      return read;
    }
  }
}
