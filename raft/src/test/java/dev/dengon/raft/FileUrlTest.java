package dev.dengon.raft;

import static dev.dengon.Match.any;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.LimitException;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileUrlTest {
  @TempDir Path root;

  @Test
  void opensOfOneDirectoryShareItUntilTheLastCloses() throws Exception {
    Path data = root.resolve("a b+c%20");
    Path relative = Path.of("").toAbsolutePath().relativize(data);
    Space first = Space.open("file:" + relative + "?space=shop&fields=2");
    try (Space second = Space.open(data.toUri() + "?space=shop");
        Space other = Space.open("file:" + data)) {
      var taken = second.async().take(Template.of("order", any()));
      first.writeAll(List.of(Tuple.of("order", 1), Tuple.of("order", 2)));
      assertThat(taken.get()).isEqualTo(Tuple.of("order", 1));
      assertThat(other.count(Template.of("order", any()))).isZero();
      assertThatThrownBy(() -> second.write(Tuple.of(1, 2, 3))).isInstanceOf(LimitException.class);
      assertThatThrownBy(() -> Space.open("file:" + data + "?fields=3"))
          .hasMessageContaining("is open already");
      first.close();
      assertThatThrownBy(() -> first.write(Tuple.of(1))).isInstanceOf(SpaceClosedException.class);
      second.write(Tuple.of("order", 3));
    }
    DataDirectory.open(data).close();
    try (Space again = Space.open("file:" + data + "?space=shop")) {
      assertThat(again.count(Template.of("order", any()))).isEqualTo(2);
    }
  }

  @Test
  void aBadUrlMakesNoDirectory() {
    assertThatThrownBy(() -> Space.open("file:")).hasMessageContaining("file:DIR");
    assertThatThrownBy(() -> Space.open("file://data")).hasMessageContaining("file:DIR");
    assertThatThrownBy(() -> Space.open("file:" + root + "?spaces=x"))
        .hasMessageContaining("spaces");
    assertThatThrownBy(() -> Space.open("file:" + root + "?space=a/b")).hasMessageContaining("a/b");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void callsTakeEffectOnceAndInOrderAcrossNewTerms() throws Exception {
    try (FileSpaces spaces = Directories.open(root, new StillClock());
        Space space = spaces.open("default")) {
      var blocked = space.async().take(Template.of("done"));
      List<CompletableFuture<?>> writes = new ArrayList<>();
      for (long i = 0; i < 300; i++) {
        writes.add(space.async().write(Tuple.of("n", i)));
        if (i % 30 == 15) {
          writes.get(writes.size() - 10).get();
          // As after a long pause: the journal starts afresh, whatever is in flight.
          spaces.edge.execute(() -> spaces.edge.sequencerOf("default").start());
        }
      }
      space.write(Tuple.of("done"));
      assertThat(blocked).succeedsWithin(ofSeconds(60));
      assertThat(space.readAll(Template.of("n", any())))
          .extracting(tuple -> tuple.getLong(1))
          .isEqualTo(LongStream.range(0, 300).boxed().toList());
    }
  }
}
