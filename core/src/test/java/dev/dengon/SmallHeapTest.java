package dev.dengon;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class SmallHeapTest {
  @Test
  void theDefaultLimitsRefuseBeforeTheHeapRunsOut() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process filler =
        new ProcessBuilder(java, "-Xmx48m", "-cp", classPath, Filler.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(filler.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .containsSubsequence("limit memory=", "limit waiters=", "limit transactions=");
    assertThat(filler.waitFor()).isZero();
  }

  /** Fills one space in three ways, and prints each refusal. */
  static final class Filler {
    private Filler() {}

    public static void main(String[] args) {
      Space space = Space.open("mem:");
      untilRefused(n -> space.write(Tuple.of("text", n, "x".repeat(1000) + "伝")));
      untilRefused(
          n -> {
            CompletableFuture<Tuple> take = space.async().take(Template.of("absent", n));
            var _ = take.getNow(null);
          });
      untilRefused(_ -> space.begin());
    }

    private static void untilRefused(LongConsumer call) {
      try {
        for (long n = 0; ; n++) {
          call.accept(n);
        }
      } catch (RuntimeException refusal) {
        System.out.println(refusal);
      }
    }
  }
}
