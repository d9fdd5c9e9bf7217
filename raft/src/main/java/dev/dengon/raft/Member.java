package dev.dengon.raft;

import dev.dengon.value.Describe;
import dev.dengon.wire.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;

/**
 * A node as a group's configuration lists it. Raft knows it by the id of its storage, so a node
 * that has lost its storage is a stranger, whatever its name. A single server has no name or
 * address.
 */
record Member(String id, String name, String address) {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}._-]{1,64}");

  static String checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a node's name is 1 to 64 letters, digits, dots, dashes and underscores, but got "
              + Describe.value(name));
    }
    return name;
  }

  /** Returns a Raft address as text, once it is known to be one that a node can have. */
  static String checkAddress(String name, InetSocketAddress address) {
    if (address.getPort() == 0) {
      throw new IllegalArgumentException(
          "the others cannot find " + name + " on port 0; give it a fixed port");
    }
    try {
      Addresses.loopbackOnly(address);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the host of " + name + " is unknown: " + address.getHostString(), e);
    }
    return Addresses.format(address);
  }

  static Member of(RaftPeer peer) {
    return parse(peer.getId() + "=" + peer.getAddress());
  }

  static Member parse(String text) {
    String[] parts = text.split("=", 3);
    return new Member(parts[0], parts[1], parts[2]);
  }

  String format() {
    return id + "=" + name + "=" + address;
  }

  /** The name rides in the address, which only {@link RoutedRpc} reads. */
  RaftPeer toPeer() {
    return RaftPeer.newBuilder().setId(peerId()).setAddress(name + "=" + address).build();
  }

  RaftPeerId peerId() {
    return RaftPeerId.valueOf(id);
  }

  static List<RaftPeer> toPeers(List<Member> members) {
    return members.stream().map(Member::toPeer).toList();
  }

  static boolean includes(List<Member> members, String id) {
    return members.stream().anyMatch(member -> member.id.equals(id));
  }
}
