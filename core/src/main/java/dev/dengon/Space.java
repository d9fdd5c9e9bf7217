package dev.dengon;

import dev.dengon.spi.SpaceProvider;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One client's handle on a tuple space. It is safe for any number of threads, and a blocked call
 * holds up no other.
 *
 * {@snippet :
 * try (Space space = Space.open("mem:")) {
 *   space.write(Tuple.of("greeting", "hello"));
 *   String text = space.take(Template.of("greeting", String.class)).getString(1);
 * }
 * }
 */
public interface Space extends Operations, AutoCloseable {
  /** Where a server listens, and a client looks, unless told otherwise. */
  String DEFAULT_URL = "dengon://127.0.0.1:7411/default";

  /**
   * Opens a space.
   *
   * <ul>
   *   <li>{@code mem:} is a new space in this JVM.
   *   <li>{@code mem:NAME} is shared by all who open that name, until the last of them closes.
   *   <li>{@code file:DIR[?space=NAME]} is kept in a directory, which one process at a time can
   *       have open, and needs {@code dengon-raft} on the class path.
   *   <li>{@code dengon://HOST:PORT[,HOST:PORT…][/SPACE]} is on a server, and needs {@code
   *       dengon-client} on the class path.
   * </ul>
   *
   * @throws IllegalArgumentException if the URL is none of these
   * @throws UnreachableException if no server answers, or the directory is in use or damaged
   */
  static Space open(String url) {
    return SpaceProvider.openAny(url);
  }

  /** Marks a field of {@link #eval} as one to compute. */
  static Callable<?> computed(Callable<?> field) {
    return field;
  }

  /**
   * Computes each {@link #computed} field on a virtual thread of its own, then writes the tuple. If
   * one fails, the others are interrupted, nothing is written, and the future fails with the cause.
   */
  default CompletableFuture<Lease> eval(@Nullable Object... fields) {
    return Evaluation.start(this, fields);
  }

  /** Opens a transaction. */
  default Transaction begin() {
    return begin(ClaimOptions.DEFAULT);
  }

  Transaction begin(ClaimOptions options);

  /** Waits until the templates match distinct tuples, and takes them all in a new transaction. */
  default Claim claim(Template... inputs) throws InterruptedException {
    Input[] taken = new Input[inputs.length];
    for (int i = 0; i < taken.length; i++) {
      taken[i] = Input.take(inputs[i]);
    }
    return claim(List.of(taken), ClaimOptions.DEFAULT);
  }

  default Optional<Claim> claim(Duration timeout, Template... inputs) throws InterruptedException {
    return claim(Stream.of(inputs).map(Input::take).toList(), ClaimOptions.DEFAULT, timeout);
  }

  /**
   * Waits until the inputs match distinct tuples with consistent variables, and opens a transaction
   * on them in the same step. While it waits it holds nothing. Of several combinations it gets the
   * one that is first in order, input by input.
   */
  Claim claim(List<Input> inputs, ClaimOptions options) throws InterruptedException;

  Optional<Claim> claim(List<Input> inputs, ClaimOptions options, Duration timeout)
      throws InterruptedException;

  /**
   * Waits for the inputs as {@link #claim} does, then takes them and writes the outputs in one
   * step. Returns a tuple for each input.
   *
   * {@snippet :
   * space.exchange(
   *     List.of(Input.take(Template.of("hits", bind("n")))),
   *     List.of(Output.of("hits", valueOf("n").plus(1))));
   * }
   */
  List<Tuple> exchange(List<Input> inputs, List<Output> outputs) throws InterruptedException;

  /** With a timeout of zero, this is compare-and-swap. */
  Optional<List<Tuple>> exchange(List<Input> inputs, List<Output> outputs, Duration timeout)
      throws InterruptedException;

  /** Removes the available and delayed matches that no transaction has locked, and counts them. */
  long clear(Template template);

  /**
   * Returns the lease of the tuple with this {@link Lease#id}, whether or not it is still there.
   */
  Lease lease(long id);

  /**
   * Returns which partition a tuple belongs to, or 0 if the space is not split. Only tuples of one
   * partition can share a batch or a transaction.
   */
  int partitionOf(Tuple tuple);

  /** Returns the verbs in forms that do not block, for pipelining. */
  AsyncSpace async();

  /** Returns the means to look into this space and its neighbours. */
  Admin admin();

  /**
   * Ends this client: its blocked calls throw {@link SpaceClosedException}, its open transactions
   * abort, and its ephemeral tuples go.
   */
  @Override
  void close();
}
