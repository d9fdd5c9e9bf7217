package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Match;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test damages a copy of a directory with a snapshot, closed segments and an open one. */
class DamageTest {
  private static final int SECTOR = 512;
  private static final String OPEN = "log_inprogress_.*";

  @TempDir static Path originals;
  @TempDir Path data;

  /** The open segment's length before and after the last write, which "crashed" does not have. */
  private static int end;

  private static byte[] lastWrite;

  @BeforeAll
  static void makeOriginals() throws Exception {
    Path stopped = originals.resolve("stopped");
    for (int run = 0; run < 5; run++) {
      try (FileSpaces spaces = Directories.open(stopped, new StillClock())) {
        Space space = spaces.open("default");
        space.write(Tuple.of("run", run));
        if (run == 1) {
          Directories.snapshot(spaces);
          space.write(Tuple.of("after the snapshot"));
        } else if (run == 4) {
          Directories.copy(stopped, originals.resolve("crashed"));
          space.write(Tuple.of("last", "x".repeat(4 * SECTOR)));
        }
      }
    }
    Path open = find(originals.resolve("crashed"), OPEN);
    byte[] whole = Files.readAllBytes(find(stopped, OPEN));
    end = Arrays.mismatch(Files.readAllBytes(open), whole);
    lastWrite = Arrays.copyOfRange(whole, end, whole.length);
    // Fewer zeros than Ratis puts there make the tests quicker.
    cut(open, whole.length + SECTOR);
  }

  private static Path find(Path directory, String name) throws IOException {
    return Directories.files(directory).stream()
        .filter(file -> file.getFileName().toString().matches(name))
        .findFirst()
        .orElseThrow();
  }

  private static void cut(Path file, int length) throws IOException {
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));
  }

  private List<Path> use(String original) throws IOException {
    return Directories.files(Directories.copy(originals.resolve(original), data));
  }

  private Path mark() throws IOException {
    return GroupFiles.in(data).getFirst().mark();
  }

  private Path firstSegment() throws IOException {
    return Segment.in(GroupFiles.in(data).getFirst().log()).getFirst().file;
  }

  private void isRefused(Path named, String what) {
    assertThatThrownBy(() -> DataDirectory.open(data).close(), "%s in %s", what, named)
        .isInstanceOf(IOException.class)
        .hasMessageContaining(named.toString())
        .hasMessageFindingMatch("restore a backup|use a newer one");
  }

  private void flipsAreRefused(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    for (int i = 0; i < bytes.length; i += i < 600 ? 1 : 37) {
      byte[] flipped = bytes.clone();
      flipped[i] ^= (byte) (1 << (i % 8));
      Files.write(file, flipped);
      isRefused(file, "a flip in byte " + i);
    }
    Files.write(file, bytes);
  }

  @Test
  void aFlippedBitAnywhereIsRefused() throws IOException {
    for (Path file : use("stopped")) {
      flipsAreRefused(file);
    }
    DataDirectory.open(data).close();
  }

  @Test
  void afterACrashAFlippedBitInTheLogIsRefusedEvenWithoutTheMark() throws IOException {
    use("crashed");
    Files.delete(mark());
    Path open = find(data, OPEN);
    byte[] bytes = Files.readAllBytes(open);
    // An entry whose checksum ends in a zero looks unfinished, so the last one here is the large
    // one.
    System.arraycopy(lastWrite, 0, bytes, end, lastWrite.length);
    for (int bit = 0; bit < 8 * end; bit++) {
      byte[] flipped = bytes.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      Files.write(open, flipped);
      isRefused(open, "a flip of bit " + bit);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopped", "crashed"})
  void aFileCutShortIsRefused(String original) throws IOException {
    for (Path file : use(original)) {
      byte[] bytes = Files.readAllBytes(file);
      boolean padded = original.equals("crashed") && file.equals(find(data, OPEN));
      int length = padded ? end - Integer.BYTES : bytes.length;
      for (int kept = 0; kept < length; kept += kept < 300 ? 1 : 41) {
        Files.write(file, Arrays.copyOf(bytes, kept));
        isRefused(file, "a cut at byte " + kept);
      }
      Files.write(file, bytes);
    }
  }

  @Test
  void acknowledgedEntriesThatTurnedToZerosAreRefused() throws IOException {
    use("stopped");
    Path open = find(data, OPEN);
    cut(open, end);
    cut(open, end + lastWrite.length);
    isRefused(open, "zeros");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopped", "crashed"})
  void aMissingFileIsRefused(String original) throws IOException {
    for (Path file : use(original)) {
      if (!file.equals(mark()) && !file.equals(firstSegment())) {
        byte[] bytes = Files.readAllBytes(file);
        Files.delete(file);
        isRefused(file.toString().contains("snapshot.") ? file.getParent() : file, "nothing");
        Files.write(file, bytes);
      }
    }
  }

  @Test
  void aGapBetweenSnapshotAndLogIsRefused() throws IOException {
    use("stopped");
    Files.delete(firstSegment());
    isRefused(firstSegment(), "a gap");
  }

  @Test
  void aMissingGroupIsRefused() throws IOException {
    use("crashed");
    Path group = DiskFiles.list(data.resolve("raft")).getFirst();
    org.apache.ratis.util.FileUtils.deleteFully(group);
    isRefused(group, "nothing");
  }

  @Test
  void afterACrashAChangedVoteOrMemberIsRefused() throws IOException {
    use("crashed");
    flipsAreRefused(find(data, "raft-meta.conf"));
    Path vote = find(data, "raft-meta");
    String text = Files.readString(vote);
    Files.writeString(vote, text.replace("votedFor=", "votedFor=x"));
    isRefused(vote, "another vote");
    Files.writeString(vote, text.replaceAll("term=\\d+", "term=1"));
    isRefused(vote, "an older term");
  }

  @Test
  void aSegmentThatWasShortenedAndNotYetRenamedIsServedUnlessItLacksWhatWasAcknowledged()
      throws Exception {
    use("crashed");
    Path open = find(data, OPEN);
    String closed = open.getFileName().toString().replace("inprogress_", "") + "-999";
    Path shortened = Files.move(open, open.resolveSibling(closed));
    cut(shortened, end);
    byte[] earlierMark = Files.readAllBytes(mark());
    Files.write(
        mark(), Files.readAllBytes(GroupFiles.in(originals.resolve("stopped")).getFirst().mark()));
    isRefused(shortened, "a loss");

    Files.write(mark(), earlierMark);
    try (Space space = Space.open("file:" + data)) {
      assertThat(space.count(Template.of("run", Match.any()))).isEqualTo(5);
    }
    DataDirectory.open(data).close();
  }

  @Test
  void aWriteTornAtAnyByteIsCutOff() throws IOException {
    use("crashed");
    Path open = find(data, OPEN);
    byte[] before = Files.readAllBytes(open);
    for (int written = 1; written < lastWrite.length - 4; written += written < 40 ? 1 : 199) {
      byte[] torn = before.clone();
      System.arraycopy(lastWrite, 0, torn, end, written);
      for (int length : List.of(torn.length, end + written)) {
        Files.write(open, Arrays.copyOf(torn, length));
        DataDirectory.open(data).close();
        assertThat(open).hasBinaryContent(Arrays.copyOf(before, end));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4})
  void aWriteThatLacksASectorIsCutOffAndTheRestIsServed(int sector) throws Exception {
    use("crashed");
    Path open = find(data, OPEN);
    byte[] torn = Files.readAllBytes(open);
    System.arraycopy(lastWrite, 0, torn, end, lastWrite.length);
    int from = (end / SECTOR + sector) * SECTOR;
    // Data that resumes after a lost first sector is told from a stray bit by its first byte.
    torn[from + SECTOR] |= (byte) (sector == 0 ? 1 : 0);
    Arrays.fill(torn, Math.max(end, from), from + SECTOR, (byte) 0);
    Files.write(open, torn);
    try (Space space = Space.open("file:" + data)) {
      assertThat(space.count(Template.of("run", Match.any()))).isEqualTo(5);
      assertThat(space.count(Template.of("last", Match.any()))).isZero();
      space.write(Tuple.of("next"));
    }
    DataDirectory.open(data).close();
  }
}
