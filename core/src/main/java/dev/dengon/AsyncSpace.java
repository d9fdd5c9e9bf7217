package dev.dengon;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The verbs of a {@link Space}, returning at once. Calls made by one thread reach the space in the
 * order made. Dependent stages never run on Dengon's own threads, so they may block.
 *
 * <p>Giving up loses nothing: {@code cancel}, {@code complete} and {@code orTimeout} on a returned
 * future first withdraw the request, and if it was granted already they yield to its result. That
 * does not reach back through a dependent stage, and {@code get} with a timeout withdraws nothing.
 */
public interface AsyncSpace {
  default CompletableFuture<Lease> write(Tuple tuple) {
    return write(tuple, WriteOptions.DEFAULT);
  }

  CompletableFuture<Lease> write(Tuple tuple, WriteOptions options);

  default CompletableFuture<List<Lease>> writeAll(Collection<Tuple> tuples) {
    return writeBatch(tuples.stream().map(Write::of).toList());
  }

  CompletableFuture<List<Lease>> writeBatch(List<Write> writes);

  CompletableFuture<Optional<Lease>> writeIfAbsent(
      Template template, Tuple tuple, WriteOptions options);

  CompletableFuture<Replacement> replace(Template template, Tuple tuple, WriteOptions options);

  CompletableFuture<Tuple> read(Template template);

  CompletableFuture<Optional<Tuple>> read(Template template, Duration timeout);

  CompletableFuture<List<Tuple>> readAll(Template template, int limit);

  CompletableFuture<Tuple> take(Template template);

  CompletableFuture<Optional<Tuple>> take(Template template, Duration timeout);

  CompletableFuture<List<Tuple>> takeAll(Template template, int limit, Duration timeout);

  CompletableFuture<Long> count(Template template);

  CompletableFuture<Optional<List<Tuple>>> exchange(
      List<Input> inputs, List<Output> outputs, Duration timeout);
}
