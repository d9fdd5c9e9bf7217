package dev.dengon.raft;

import dev.dengon.DengonException;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.raft.Control.Order;
import dev.dengon.raft.Control.Outcome;
import dev.dengon.wire.Addresses;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Shows the cluster, and runs a change of its members through each group's leader in turn. It keeps
 * nothing itself, so a change that was cut short is finished by running it again on any node.
 */
final class Membership {
  static final String NO_ANSWER = "it does not answer";

  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** How long a group may make no progress before the change is given up. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

  private final Groups groups;
  private final Neighbours neighbours;
  private final Orders orders;
  private final AtomicInteger running = new AtomicInteger();

  Membership(Groups groups, Neighbours neighbours) {
    this.groups = groups;
    this.neighbours = neighbours;
    this.orders = new Orders(groups);
  }

  /** Answers another node. */
  Control.Response answer(Control.Request request) {
    neighbours.heard(request.from());
    Outcome outcome = request.order() == null ? Outcome.DONE : orders.carryOut(request.order());
    return new Control.Response(groups.report(), outcome);
  }

  boolean isBusy() {
    return running.get() > 0;
  }

  /** Blocks until it is done, and throws if it is refused. */
  ClusterStatus manage(ClusterRequest request) {
    if (request.action() != ClusterRequest.Action.SHOW && groups.identity.isAlone()) {
      throw new DengonException(
          "this is a single server; restart it with --node and --peers, and then add nodes");
    }
    neighbours.poll().join();
    if (request.action() == ClusterRequest.Action.SHOW) {
      return status();
    }
    running.incrementAndGet();
    try {
      String name = Member.checkName(request.node());
      if (request.action() == ClusterRequest.Action.ADD) {
        add(name, Member.checkAddress(name, Addresses.parse(request.address())));
      } else {
        remove(name);
      }
      neighbours.poll().join();
      return status();
    } finally {
      running.decrementAndGet();
    }
  }

  private void add(String name, String address) {
    Charter charter = charter();
    String route = neighbours.addressOf(new Member("", name, address));
    Control.Response found = neighbours.call(route, null);
    if (found == null) {
      throw new DengonException(
          "no node answers at "
              + route
              + "; start "
              + name
              + " there with --node and --peers first");
    } else if (!found.from().node().name().equals(name)) {
      throw new DengonException(
          "the node at " + route + " is " + found.from().node().name() + ", not " + name);
    }
    Member newcomer = new Member(found.from().node().id(), name, address);
    Member namesake = neighbours.view().named(name);
    if (namesake != null && !namesake.id().equals(newcomer.id())) {
      throw new DengonException(
          "a member with other storage is named "
              + name
              + "; run 'dengon cluster remove "
              + name
              + "' first");
    }
    insist(() -> send(newcomer, new Order(Order.Kind.JOIN, charter, 0, newcomer)));
    changeAll(Order.Kind.ADD, charter, newcomer);
  }

  private void remove(String name) {
    Charter charter = charter();
    Member member = neighbours.view().named(name);
    if (member != null) {
      changeAll(Order.Kind.REMOVE, charter, member);
    }
  }

  private Charter charter() {
    View view = neighbours.view();
    if (view.charter() == null || view.members().isEmpty()) {
      throw new DengonException("this node is not part of a cluster yet, and hears from none");
    }
    return view.charter();
  }

  private void changeAll(Order.Kind kind, Charter charter, Member member) {
    for (int group = 0; group < charter.groups(); group++) {
      Order order = new Order(kind, charter, group, member);
      insist(() -> sendToLeader(order));
    }
  }

  private Outcome sendToLeader(Order order) {
    View view = neighbours.view();
    Report leader = order.group() < view.groups().size() ? view.leader(order.group()) : null;
    return leader == null
        ? Outcome.retry("group " + order.group() + " has no leader, which takes a majority")
        : send(leader.node(), order);
  }

  private Outcome send(Member node, Order order) {
    if (node.id().equals(groups.identity.self.id())) {
      return orders.carryOut(order);
    }
    Control.Response response = neighbours.call(neighbours.addressOf(node), order);
    return response == null ? Outcome.retry(node.name() + " does not answer") : response.outcome();
  }

  private static void insist(Supplier<Outcome> attempt) {
    long progressAt = System.nanoTime();
    for (Outcome outcome = attempt.get();
        outcome.state() != Outcome.State.DONE;
        outcome = attempt.get()) {
      if (outcome.state() == Outcome.State.REFUSED) {
        throw new DengonException(outcome.reason());
      } else if (outcome.state() == Outcome.State.WORKING) {
        progressAt = System.nanoTime();
      }
      if (System.nanoTime() - progressAt > PATIENCE_NANOS
          || Thread.currentThread().isInterrupted()) {
        throw new DengonException(
            "the change is not finished: " + outcome.reason() + ". It is safe to run it again");
      }
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }

  /** Returns the cluster as last heard of. */
  ClusterStatus status() {
    View view = neighbours.view();
    List<ClusterStatus.Group> standings = new ArrayList<>();
    for (int group = 0; group < view.groups().size(); group++) {
      Report leader = view.leader(group);
      Report.Standing standing = view.standing(group);
      standings.add(
          new ClusterStatus.Group(
              group,
              leader == null ? null : leader.node().name(),
              standing.term(),
              view.members().stream()
                  .filter(member -> Member.includes(standing.members(), member.id()))
                  .map(Member::name)
                  .toList()));
    }
    return new ClusterStatus(
        view.members().stream().map(member -> describe(member, view)).toList(), standings);
  }

  private ClusterStatus.Node describe(Member member, View view) {
    Report report = neighbours.of(member);
    String address = neighbours.addressOf(member);
    long lag = 0;
    for (int group = 0; report != null && group < view.groups().size(); group++) {
      long applied = group < report.groups().size() ? report.groups().get(group).applied() : -1;
      lag += Math.max(0, view.standing(group).applied() - applied);
    }
    boolean replaced =
        neighbours.at(address) != null || address.equals(groups.identity.self.address());
    String problem = replaced ? "the node at its address does not have its storage" : NO_ANSWER;
    return new ClusterStatus.Node(
        member.name(),
        address,
        neighbours.clientAddressOf(member),
        report != null,
        lag,
        report != null ? null : problem);
  }
}
