package dev.dengon.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.dengon.Tuple;
import dev.dengon.command.Fact;
import dev.dengon.command.Reply;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsTest {
  private static final List<Fact> SMALL = List.of(new Fact.Caller("worker", "jobs", false));

  @TempDir Path directory;

  @Test
  void everyFlippedByteAndEveryCutIsRefusedBeforeAnythingIsLoaded() throws IOException {
    Path file = write(SMALL);
    Snapshots.verify(file);
    byte[] whole = Files.readAllBytes(file);
    for (int i = 0; i < whole.length; i++) {
      byte[] flipped = whole.clone();
      flipped[i] ^= (byte) (1 << (i % 8));
      assertRefused(Files.write(file, flipped), "is damaged");
      assertRefused(Files.write(file, Arrays.copyOf(whole, i)), "is damaged");
    }
    assertRefused(Files.write(file, Arrays.copyOf(whole, whole.length + 4)), "is damaged");
  }

  @Test
  void aLaterFormatIsNotCalledDamage() throws IOException {
    Path file = write(SMALL);
    byte[] bytes = Files.readAllBytes(file);
    bytes[Protocol.LENGTH_BYTES + 2 + Snapshots.MAGIC.length()] = 99;
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, bytes.length - 4);
    ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) checksum.getValue());
    assertRefused(Files.write(file, bytes), "has format 99");
  }

  @Test
  void largeTuplesAndRepliesGoInPieces() throws IOException {
    List<Tuple> tuples =
        IntStream.range(0, 9).mapToObj(i -> Tuple.of(i, new byte[i * 50_000])).toList();
    long[] ids = LongStream.range(0, 9).map(i -> 1000 + i * i).toArray();
    long[] expiries = LongStream.range(0, 18).toArray();
    Fact kept = new Fact.Kept(1, new Reply.Tuples(tuples));
    List<Fact> read = new ArrayList<>();
    Snapshots.read(
        write(List.of(kept, new Fact.Tuples(3, ids, tuples.toArray(Tuple[]::new), expiries))),
        read::add);

    assertThat(read.removeFirst()).isEqualTo(kept);
    List<Fact.Tuples> runs = read.stream().map(Fact.Tuples.class::cast).toList();
    assertThat(runs.stream().flatMapToLong(run -> LongStream.of(run.expiries())).toArray())
        .isEqualTo(expiries);
    assertThat(runs).hasSizeGreaterThan(1).allMatch(run -> run.priority() == 3);
    assertThat(runs.stream().flatMapToLong(run -> LongStream.of(run.ids())).toArray())
        .isEqualTo(ids);
    assertThat(runs.stream().flatMap(run -> Arrays.stream(run.tuples())).toList())
        .isEqualTo(tuples);
  }

  private Path write(List<Fact> facts) throws IOException {
    Path file = directory.resolve("snapshot");
    try (OutputStream stream = Files.newOutputStream(file)) {
      Snapshots.write(facts, stream);
    }
    return file;
  }

  private static void assertRefused(Path file, String why) {
    List<Fact> loaded = new ArrayList<>();
    assertThatIOException()
        .isThrownBy(() -> Snapshots.verify(file))
        .withMessageContaining(file + " " + why);
    assertThatIOException()
        .isThrownBy(() -> Snapshots.read(file, loaded::add))
        .withMessageContaining(file + " " + why);
    assertThat(loaded).isEmpty();
  }
}
