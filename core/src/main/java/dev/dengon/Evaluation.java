package dev.dengon;

import dev.dengon.value.Freezer;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Carries out {@link Space#eval}. */
final class Evaluation {
  private Evaluation() {}

  static CompletableFuture<Lease> start(Space space, @Nullable Object[] given) {
    // Plain fields are frozen now, so that later changes to them do not reach the tuple.
    @Nullable Object[] fields = new Object[given.length];
    Arrays.setAll(fields, i -> given[i] instanceof Callable ? given[i] : Freezer.freeze(given[i]));
    CompletableFuture<Lease> result = new CompletableFuture<>();
    Thread evaluator =
        Thread.startVirtualThread(
            () -> {
              try {
                computeAll(fields);
                if (!result.isDone()) {
                  result.complete(space.write(Tuple.of(fields)));
                }
              } catch (ExecutionException e) {
                result.completeExceptionally(Objects.requireNonNullElse(e.getCause(), e));
              } catch (InterruptedException | RuntimeException | Error e) {
                result.completeExceptionally(e);
              }
            });
    var _ =
        result.whenComplete(
            (_, _) -> {
              if (!evaluator.equals(Thread.currentThread())) {
                evaluator.interrupt();
              }
            });
    return result;
  }

  private static void computeAll(@Nullable Object[] fields)
      throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    try {
      var finished = new ExecutorCompletionService<Boolean>(threads);
      int running = 0;
      for (int i = 0; i < fields.length; i++) {
        if (fields[i] instanceof Callable<?> computation) {
          int position = i;
          var _ =
              finished.submit(
                  () -> {
                    fields[position] = computation.call();
                    return true;
                  });
          running++;
        }
      }
      for (; running > 0; running--) {
        finished.take().get();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
