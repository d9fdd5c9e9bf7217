package dev.dengon.raft;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a node with no data may found a cluster. It may only if every peer on its list
 * answers and has no data either, so nodes that lost theirs never found a second one.
 */
final class Founding {
  /**
   * A node that lists only itself listens this many rounds for a cluster that still calls its
   * address. Rounds and not seconds, which a slow start would use up.
   */
  private static final int LISTEN_ROUNDS = 12;

  /** The cluster to start, or else what stands in the way. */
  record Verdict(@Nullable Charter charter, String obstacle) {
    static Verdict blocked(String obstacle) {
      return new Verdict(null, obstacle);
    }
  }

  private final Identity identity;
  private final Neighbours neighbours;
  private int quietRounds;

  /** Once a cluster has been heard of, its falling silent is no reason to found another. */
  private boolean heardOfCluster;

  Founding(Identity identity, Neighbours neighbours) {
    this.identity = identity;
    this.neighbours = neighbours;
  }

  Verdict decide() {
    List<Member> founders = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    String conflict = null;
    // Who answers is read before who has a charter, so that none gets one unnoticed in between.
    for (var peer : identity.peers.entrySet()) {
      Report report = neighbours.at(peer.getValue());
      if (peer.getKey().equals(identity.self.name())) {
        founders.add(identity.self);
      } else if (report == null) {
        missing.add(peer.getKey());
      } else {
        founders.add(new Member(report.node().id(), peer.getKey(), peer.getValue()));
        conflict = conflict != null ? conflict : conflictWith(peer.getKey(), report);
      }
    }
    List<Charter> charters =
        neighbours.lately().stream().map(Report::charter).filter(Objects::nonNull).toList();
    for (Charter charter : charters) {
      if (Member.includes(charter.founders(), identity.self.id())) {
        return new Verdict(charter, "");
      }
    }
    if (!charters.isEmpty()) {
      heardOfCluster = true;
      return Verdict.blocked(howToJoin());
    } else if (conflict != null) {
      return Verdict.blocked("cannot found a cluster: " + conflict);
    } else if (heardOfCluster && missing.isEmpty()) {
      return Verdict.blocked(
          "waiting for the cluster that was heard from; restart to found a new one");
    } else if (!missing.isEmpty()) {
      return Verdict.blocked("waiting for " + String.join(", ", missing));
    } else if (founders.size() == 1 && quietRounds++ < LISTEN_ROUNDS) {
      return Verdict.blocked("");
    }
    return new Verdict(
        new Charter(founders.getFirst().id(), identity.wantedGroups(), founders), "");
  }

  private @Nullable String conflictWith(String name, Report report) {
    if (report.charter() != null) {
      return name + " has one already";
    } else if (!report.node().name().equals(name)) {
      return "the node at the address of " + name + " is " + report.node().name();
    } else if (!report.peers().equals(List.copyOf(identity.peers.keySet()))) {
      return name
          + " has the peers "
          + report.peers()
          + ", and this node "
          + identity.peers.keySet();
    } else if (report.wantedGroups() != identity.wantedGroups()) {
      return name
          + " wants "
          + report.wantedGroups()
          + " groups, and this node "
          + identity.wantedGroups();
    }
    return null;
  }

  private String howToJoin() {
    if (neighbours.view().members().isEmpty()) {
      return "waiting for the cluster's members to start";
    }
    Member self = identity.self;
    String add = "'dengon cluster add " + self.name() + "=" + self.address() + "'";
    return neighbours.view().named(self.name()) == null
        ? "this node is not a member yet; run " + add
        : "refused as "
            + self.name()
            + ": this node does not have that member's storage. To rejoin as a new member, run"
            + " 'dengon cluster remove "
            + self.name()
            + "' and then "
            + add;
  }
}
