package dev.dengon.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;

/**
 * Brings about faults, and undoes them as an operator would. While one lasts on a minority, the
 * other members have to serve.
 */
final class Injector {
  private final Deployment deployment;
  private final Network network;
  private final Workload workload;
  private final Random random;

  Injector(Deployment deployment, Workload workload, Random random) {
    this.deployment = deployment;
    this.network = deployment.network;
    this.workload = workload;
    this.random = random;
  }

  /** Returns what it did, in a few words. */
  String inject(Fault fault) throws IOException, InterruptedException {
    List<Node> members = deployment.members();
    Node leader = deployment.leaderOf(random.nextInt(members.size()));
    Node anyone = members.get(random.nextInt(members.size()));
    workload.hurry();
    Thread.sleep(100 + random.nextInt(200));
    return switch (fault) {
      case KILL_ONE -> killOne(random.nextBoolean() ? leader : anyone);
      case KILL_ALL -> killAll();
      case PAUSE -> pause(leader);
      case ISOLATE_LEADER -> partition(leader, true, true);
      case ONE_WAY ->
          random.nextBoolean() ? partition(leader, true, false) : partition(leader, false, true);
      case DROP_CONNECTIONS -> dropConnections();
      case TRUNCATE_FILE -> damage(anyone, Damage.TRUNCATE);
      case FLIP_BIT -> damage(anyone, Damage.FLIP);
      case FULL_DISK -> fillDisk(anyone);
      case CHANGE_MEMBERS -> changeMembers(leader);
    };
  }

  private String killOne(Node node) throws IOException {
    kill(List.of(node));
    awaitServiceWithout(node);
    node.start();
    return node.name;
  }

  private String killAll() throws IOException {
    kill(deployment.members());
    for (Node node : deployment.members()) {
      node.start();
    }
    return deployment.members().toString();
  }

  private void kill(List<Node> nodes) {
    nodes.forEach(Node::kill);
    workload.slowDown();
    nodes.forEach(Node::awaitEnd);
  }

  private String pause(Node node) throws IOException, InterruptedException {
    node.signal("STOP");
    awaitServiceWithout(node);
    node.signal("CONT");
    return node.name;
  }

  /** Clients still reach the node, so it gets its chance to answer them from old state. */
  private String partition(Node node, boolean mute, boolean deaf) {
    for (Node other : deployment.membersBut(node)) {
      if (mute) {
        network.cut(node.site, other.site);
      }
      if (deaf) {
        network.cut(other.site, node.site);
      }
    }
    awaitServiceWithout(node);
    if (random.nextBoolean()) {
      // What the node sent meanwhile is then lost, and otherwise arrives late.
      network.dropConnectionsFrom(node.site);
    }
    network.heal();
    return node + (mute ? " mute" : "") + (deaf ? " deaf" : "");
  }

  private String dropConnections() throws InterruptedException {
    int times = 3 + random.nextInt(6);
    for (int i = 0; i < times; i++) {
      // Replies are held back first, so that calls take effect without their callers knowing.
      deployment.sites().forEach(site -> network.cut(site, SiteNames.CLIENTS));
      Thread.sleep(random.nextInt(20));
      network.dropConnectionsFrom(SiteNames.CLIENTS);
      network.heal();
      Thread.sleep(random.nextInt(60));
    }
    return times + " times";
  }

  private String damage(Node node, Damage damage) throws IOException {
    kill(List.of(node));
    Damage.Spoiled spoiled = damage.spoilAFileIn(node.data, random);
    String file = spoiled.file().getFileName().toString();
    String what = "%s %s at %d of %d".formatted(node, file, spoiled.offset(), spoiled.length());
    node.start();
    Patience.await(
        what + " to be repaired or refused", () -> node.hasEnded() || deployment.hasCaughtUp(node));
    if (!node.hasEnded()) {
      return what + ": rejoined";
    }
    assertThat(node.output()).as("the refusal of " + what).contains(file);
    deployment.removeMember(node);
    return what + ": refused, replaced by " + deployment.addMember();
  }

  /**
   * The limit is one that the log has reached or soon will, so a write may be cut in the middle.
   */
  private String fillDisk(Node node) throws IOException, InterruptedException {
    node.limitFileSize(random.nextInt(20_000));
    node.awaitEnd();
    workload.slowDown();
    assertThat(node.output()).as("the last words of " + node).contains("File too large");
    node.start();
    return node.name;
  }

  private String changeMembers(Node leaving) throws IOException {
    workload.slowDown();
    Node newcomer = deployment.addMember();
    workload.hurry();
    deployment.removeMember(leaving);
    return newcomer + " for " + leaving;
  }

  private void awaitServiceWithout(Node node) {
    for (String space : deployment.spaces()) {
      workload.awaitNewClient(deployment.url(deployment.membersBut(node), space), space);
    }
  }
}
