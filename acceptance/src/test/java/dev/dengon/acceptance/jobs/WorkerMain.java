package dev.dengon.acceptance.jobs;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static java.time.Duration.ofSeconds;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.DengonException;
import dev.dengon.Input;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.patterns.WorkerOptions;
import dev.dengon.patterns.Workers;
import java.io.IOException;
import java.util.List;

/** The program of a worker process. It ends with its standard input, so none outlives a test. */
final class WorkerMain {
  /** One job in this many hangs on its first attempt, so that a kill always finds work in hand. */
  static final int HANG_EVERY = 1_250;

  static final Template HUNG = Template.of("hung", Long.class);

  private static final ClaimOptions TERMS = ClaimOptions.DEFAULT.withLease(ofSeconds(1));

  private WorkerMain() {}

  static void main(String[] arguments) throws Exception {
    try (Space space = Space.open(arguments[1])) {
      switch (arguments[0]) {
        case "work" -> work(space);
        case "hold" -> holdUntilTold(space);
        default -> throw new IllegalArgumentException(arguments[0]);
      }
    }
  }

  private static void work(Space space) throws IOException {
    Workers.start(
        space,
        JOB,
        WorkerOptions.DEFAULT.withConcurrency(6).withClaim(TERMS),
        claim -> {
          long number = claim.tuple().getLong(1);
          claim.write(Tuple.of("done", number, claim.attempt()));
          if (number % HANG_EVERY == HANG_EVERY / 2 && claim.attempt() == 1) {
            space.write(Tuple.of("hung", ProcessHandle.current().pid()));
            Thread.sleep(Long.MAX_VALUE);
          }
        });
    System.in.readAllBytes();
    System.exit(0);
  }

  private static void holdUntilTold(Space space) throws Exception {
    Claim claim = space.claim(List.of(Input.take(JOB)), TERMS);
    claim.write(Tuple.of("done", "by the process"));
    IO.println(claim.fence());
    System.in.readAllBytes();
    try {
      claim.commit();
      IO.println("committed");
    } catch (DengonException e) {
      IO.println(e.getClass().getSimpleName());
    }
  }
}
