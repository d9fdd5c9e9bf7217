package dev.dengon.cli;

import dev.dengon.Lease;
import dev.dengon.Space;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that act on one tuple by its id. */
abstract class LeaseCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "ID", description = "The id that 'dengon write' printed.")
  long id;

  private final String whyNot;

  LeaseCommand(String whyNot) {
    this.whyNot = whyNot;
  }

  abstract boolean apply(Lease lease);

  @Override
  final int run(Shell shell) {
    try (Space space = open(shell)) {
      if (apply(space.lease(id))) {
        return Exit.DONE;
      }
      shell.complain("tuple " + id + " is " + whyNot);
      return Exit.NO_MATCH;
    }
  }

  @Command(header = "Remove a tuple by its id.")
  static final class Cancel extends LeaseCommand {
    Cancel() {
      super("not in this space, or held by a claim");
    }

    @Override
    boolean apply(Lease lease) {
      return lease.cancel();
    }
  }

  @Command(header = "Give a tuple a new time to live.")
  static final class Renew extends LeaseCommand {
    @Parameters(
        index = "1",
        paramLabel = "TIME",
        description = "Expire this long from now, as in 10s.")
    Duration ttl = Duration.ZERO;

    Renew() {
      super("not in this space");
    }

    @Override
    boolean apply(Lease lease) {
      return lease.renew(ttl);
    }
  }

  @Command(header = "Change when a tuple becomes available.")
  static final class Reschedule extends LeaseCommand {
    @Parameters(
        index = "1",
        paramLabel = "TIME",
        description = "This long from now, as in 5m; 0 is at once.")
    Duration delay = Duration.ZERO;

    Reschedule() {
      super("not in this space, held by a claim, or a dead letter");
    }

    @Override
    boolean apply(Lease lease) {
      return lease.reschedule(delay);
    }
  }
}
