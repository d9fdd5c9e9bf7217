package dev.dengon.raft;

import dev.dengon.raft.Control.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.ratis.protocol.RaftClientReply;

/** Carries out what the node that runs a change of members asks of this one. */
final class Orders {
  private static final long WAIT_SECONDS = 2;

  private final Groups groups;

  Orders(Groups groups) {
    this.groups = groups;
  }

  Outcome carryOut(Control.Order order) {
    if (order.kind() == Control.Order.Kind.JOIN) {
      return join(order);
    } else if (!groups.report().belongsTo(order.charter())) {
      return Outcome.retry("another node answers at the leader's address");
    } else if (groups.charter() == null) {
      return Outcome.retry(groups.identity.self.name() + " is starting");
    }
    return change(groups.all().get(order.group()), order);
  }

  private Outcome join(Control.Order order) {
    String name = groups.identity.self.name();
    if (!order.member().id().equals(groups.identity.self.id())) {
      return Outcome.refused("another node now answers at the address of " + order.member().name());
    }
    try {
      // Its groups learn their members from their leaders.
      groups.start(new Charter(order.charter().cluster(), order.charter().groups(), List.of()));
    } catch (IllegalArgumentException e) {
      return Outcome.refused(name + " cannot join: " + e.getMessage());
    } catch (IOException e) {
      groups.fail(e);
      return Outcome.refused(name + " cannot join: " + e.getMessage());
    }
    if (!groups.report().belongsTo(order.charter())) {
      return Outcome.refused(
          name
              + " holds the data of another cluster; only a node with an empty directory can join");
    } else if (!groups.all().stream().allMatch(group -> group.division.getInfo().isAlive())) {
      return Outcome.refused(name + " has left some of the groups; restart it, and add it again");
    }
    return Outcome.DONE;
  }

  private Outcome change(Group group, Control.Order order) {
    Report.Standing standing = group.standing();
    Member self = groups.identity.self;
    Member subject = order.member();
    boolean adds = order.kind() == Control.Order.Kind.ADD;
    if (!standing.leads() || !standing.settled()) {
      return Outcome.retry("group " + group.number + " is between leaders or members");
    } else if (Member.includes(standing.members(), subject.id()) == adds) {
      return Outcome.DONE;
    }
    List<Member> members = new ArrayList<>();
    for (Member member : standing.members()) {
      if (adds && member.name().equals(subject.name())) {
        return Outcome.refused("another member is named " + subject.name());
      } else if (!member.id().equals(subject.id())) {
        // This is how a single server's name and address get into the log.
        members.add(member.id().equals(self.id()) && member.name().isEmpty() ? self : member);
      }
    }
    List<Member> reachable = new ArrayList<>(group.reachableFollowers());
    reachable.add(self);
    if (adds) {
      members.add(subject);
      reachable.add(subject);
    }
    List<Member> remaining =
        members.stream().filter(member -> Member.includes(reachable, member.id())).toList();
    if (members.isEmpty()) {
      return Outcome.refused(subject.name() + " is the last member");
    } else if (2 * remaining.size() <= members.size()) {
      return Outcome.refused(
          "that would leave "
              + remaining.size()
              + " of "
              + members.size()
              + " members reachable, which is no majority; bring the others back or remove them first");
    } else if (subject.id().equals(self.id())) {
      group.handOver(remaining.get(group.number % remaining.size()));
      return Outcome.retry(self.name() + " could not hand over group " + group.number);
    }
    return apply(group, standing.members(), members);
  }

  private static Outcome apply(Group group, List<Member> from, List<Member> to) {
    try {
      RaftClientReply reply = group.change(from, to).get(WAIT_SECONDS, TimeUnit.SECONDS);
      return reply.isSuccess() ? Outcome.DONE : interrupted(group);
    } catch (TimeoutException e) {
      return new Outcome(Outcome.State.WORKING, "the new member is still catching up");
    } catch (ExecutionException | IOException e) {
      boolean catchingUp =
          group.reachableFollowers().stream()
              .anyMatch(follower -> !Member.includes(from, follower.id()));
      return catchingUp
          ? new Outcome(Outcome.State.WORKING, "the new member is still catching up")
          : interrupted(group);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return interrupted(group);
    }
  }

  private static Outcome interrupted(Group group) {
    return Outcome.retry("the members of group " + group.number + " could not agree in time");
  }
}
