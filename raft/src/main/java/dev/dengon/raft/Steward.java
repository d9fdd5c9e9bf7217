package dev.dengon.raft;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A node's background thread: it watches the disk, the groups and the other nodes. */
final class Steward implements AutoCloseable {
  private static final long ROUND_MILLIS = 250;

  /** A removed node stays this many rounds, so that whoever removed it gets an answer. */
  private static final int FAREWELL_ROUNDS = 4;

  /** Ratis stops a group when the node is removed from it, which takes a moment to be seen. */
  private static final int STOPPED_ROUNDS = 40;

  private final Groups groups;
  private final Neighbours neighbours;
  private final Membership membership;
  private final Founding founding;
  private final Notices notices;
  private final Map<Group, Balancer> balancers = new HashMap<>();
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread thread =
      Thread.ofPlatform().daemon().name("dengon-steward").unstarted(this::run);
  private boolean wasMember;
  private int roundsRemoved;
  private int roundsStopped;

  Steward(Groups groups, Neighbours neighbours, Membership membership, Consumer<String> notices) {
    this.groups = groups;
    this.neighbours = neighbours;
    this.membership = membership;
    this.founding = new Founding(groups.identity, neighbours);
    this.notices = new Notices(notices);
  }

  void start() {
    thread.start();
  }

  private void run() {
    try {
      do {
        round();
      } while (!groups.failure.isDone() && !closing.await(ROUND_MILLIS, TimeUnit.MILLISECONDS));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      groups.fail(e);
    }
    // A failed leader that went on sending heartbeats would keep the others from replacing it.
    try {
      groups.close();
    } catch (IOException e) {
      groups.fail(e);
    }
  }

  private void round() throws IOException {
    groups.rooms.refresh();
    groups.all().forEach(group -> group.journal.watch());
    if (groups.identity.isAlone()) {
      checkRunning(neighbours.view());
      return;
    }
    var _ = neighbours.poll();
    if (groups.charter() == null) {
      Founding.Verdict verdict = founding.decide();
      notices.say("founding", verdict.obstacle());
      if (verdict.charter() != null) {
        groups.start(verdict.charter());
      }
      return;
    }
    View view = neighbours.view();
    notices.describe(membership.status());
    checkRunning(view);
    for (Group group : groups.all()) {
      balancers.computeIfAbsent(group, Balancer::new).check(neighbours, groups.identity.self);
    }
  }

  /** Ends the node once it is removed from every group, or has lost one for no such reason. */
  private void checkRunning(View view) throws IOException {
    boolean removed = true;
    Group stopped = null;
    for (Group group : groups.all()) {
      Report.Standing known = view.standing(group.number);
      boolean excluded =
          known.leads()
              && known.settled()
              && known.applied() >= group.division.getRaftConf().getLogEntryIndex()
              && !Member.includes(known.members(), groups.identity.self.id());
      wasMember |= group.isEstablished();
      removed &= excluded;
      stopped = excluded || group.division.getInfo().isAlive() ? stopped : group;
    }
    roundsRemoved = removed && wasMember && !membership.isBusy() ? roundsRemoved + 1 : 0;
    roundsStopped = stopped != null ? roundsStopped + 1 : 0;
    if (roundsRemoved > FAREWELL_ROUNDS) {
      throw groups.identity.removed();
    } else if (stopped != null && (groups.identity.isAlone() || roundsStopped > STOPPED_ROUNDS)) {
      throw new IOException("Raft group " + stopped.number + " has stopped; restart the server");
    }
  }

  /** Stops the groups too, and returns when that is done. */
  @Override
  public void close() {
    closing.countDown();
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
