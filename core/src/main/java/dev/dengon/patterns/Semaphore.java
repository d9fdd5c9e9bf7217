package dev.dengon.patterns;

import static dev.dengon.Match.any;

import dev.dengon.Claim;
import dev.dengon.Input;
import dev.dengon.Output;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A fixed number of permits, handed out in the order asked for. A permit is a claim on a tuple
 * {@code ("semaphore.permit", name)}, so it comes back by itself when its holder dies.
 *
 * {@snippet :
 * try (Semaphore.Permit permit = Semaphore.open(space, "printers", 3).acquire()) {
 *   print(document);
 * }
 * }
 */
public final class Semaphore {
  /** All the permits are written by one call, which this keeps to a few megabytes. */
  public static final int MAX_PERMITS = 100_000;

  private static final String KIND = "semaphore";

  /** One permit, held until it is closed or its lease is lost. */
  public static final class Permit implements AutoCloseable {
    private final Claim claim;

    private Permit(Claim claim) {
      this.claim = claim;
    }

    /** See {@link Transaction#fence}. */
    public long fence() {
      return claim.fence();
    }

    /** Runs the action if the permit is lost, after which another client may hold it. */
    public void onLost(Runnable action) {
      claim.onLost(action);
    }

    /** Gives the permit back. Closing it again does nothing. */
    @Override
    public void close() {
      claim.release();
    }
  }

  private final Space space;
  private final Template permit;

  private Semaphore(Space space, Template permit) {
    this.space = space;
    this.permit = permit;
  }

  /**
   * Returns the semaphore of this name, creating it unless it exists.
   *
   * @throws IllegalArgumentException if it exists with another number of permits
   */
  public static Semaphore open(Space space, String name, int permits) throws InterruptedException {
    if (permits < 1 || permits > MAX_PERMITS) {
      throw new IllegalArgumentException(
          "a semaphore has from 1 to " + MAX_PERMITS + " permits, but got " + permits);
    }
    // The first opener leaves an order for the permits, and any opener fills it. Had the first made
    // them in a transaction and died, the others would have gone on without any.
    Template anyState = Template.of(KIND, name, Long.class, any());
    space.writeIfAbsent(anyState, Tuple.of(KIND, name, permits, "ordered"));
    Tuple state = space.read(anyState);
    if (state.getLong(2) != permits) {
      throw new IllegalArgumentException(
          "the semaphore " + name + " has " + state.getLong(2) + " permits, not " + permits);
    }
    String permitKind = KIND + ".permit";
    if ("ordered".equals(state.get(3))) {
      List<Output> outputs =
          new ArrayList<>(Collections.nCopies(permits, Output.of(permitKind, name)));
      outputs.add(Output.of(KIND, name, permits, "ready"));
      space.exchange(List.of(Input.take(Template.exactly(state))), outputs, Duration.ZERO);
    }
    return new Semaphore(space, Template.of(permitKind, name));
  }

  /** Waits for a permit. */
  public Permit acquire() throws InterruptedException {
    return new Permit(space.claim(permit));
  }

  public Optional<Permit> acquire(Duration timeout) throws InterruptedException {
    return space.claim(timeout, permit).map(Permit::new);
  }

  /** Returns how many permits nobody holds now. */
  public long available() {
    return space.count(permit);
  }
}
