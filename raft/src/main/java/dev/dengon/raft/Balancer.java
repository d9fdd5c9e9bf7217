package dev.dengon.raft;

import java.util.concurrent.TimeUnit;

/**
 * Spreads the leaders: group n belongs with the nth member by name, counting round. A leader hands
 * over once that member has kept up for a while, and each time that this has to be done again soon,
 * the while doubles. Only the steward's thread touches it.
 */
final class Balancer {
  private static final long FIRST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long MAX_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(64);

  /** After this long without a hand-over, earlier ones are forgotten. */
  private static final long CALM_NANOS = 2 * MAX_PATIENCE_NANOS;

  private final Group group;
  private long patience = FIRST_PATIENCE_NANOS;
  private long handedOverAt = System.nanoTime();
  private long steadySince = System.nanoTime();

  /** What this node had applied at {@link #steadySince}, which a successor must have reached. */
  private long mark;

  Balancer(Group group) {
    this.group = group;
  }

  void check(Neighbours neighbours, Member self) {
    long now = System.nanoTime();
    Report.Standing own = group.standing();
    Member rightful =
        own.leads() && own.settled()
            ? own.members().get(group.number % own.members().size())
            : self;
    Report report = rightful.id().equals(self.id()) ? null : neighbours.of(rightful);
    patience = now - handedOverAt > CALM_NANOS ? FIRST_PATIENCE_NANOS : patience;
    if (report != null
        && report.clientAddress() != null
        && !report.groups().isEmpty()
        && Member.includes(group.reachableFollowers(), rightful.id())) {
      if (now - steadySince < patience) {
        return;
      } else if (report.groups().get(group.number).applied() >= mark) {
        group.handOver(rightful);
        handedOverAt = now;
        patience = Math.min(2 * patience, MAX_PATIENCE_NANOS);
      }
    }
    steadySince = now;
    mark = own.applied();
  }
}
