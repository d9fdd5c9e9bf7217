package dev.dengon.raft;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;

/** Where Ratis keeps one group's files, and what is in the two that have no checksum. */
record GroupFiles(Path directory) {
  static final String RAFT = "raft";

  /** Apart from the groups' directories, so that the loss of a whole one shows. */
  static final String MARKS = "marks";

  /** A file as it was. Ratis changes its version whenever it changes its bytes. */
  record Seal(long version, int checksum) {
    static final Seal ABSENT = new Seal(-1, 0);

    boolean contradicts(Seal other) {
      return version == other.version && checksum != other.checksum;
    }
  }

  record Vote(long term, Seal seal) {}

  record Members(LogEntryProto entry, Seal seal) {}

  static GroupFiles of(Path root, org.apache.ratis.protocol.RaftGroupId group) {
    return of(root, group.getUuid().toString());
  }

  private static GroupFiles of(Path root, String name) {
    return new GroupFiles(root.resolve(RAFT).resolve(name));
  }

  /** Returns each group of which a data directory has any trace. */
  static List<GroupFiles> in(Path root) throws IOException {
    return Stream.concat(
            DiskFiles.list(root.resolve(RAFT)).stream().filter(Files::isDirectory),
            DiskFiles.list(root.resolve(MARKS)).stream())
        .map(path -> path.getFileName().toString())
        .filter(name -> name.matches("[0-9a-f-]{36}"))
        .distinct()
        .map(name -> of(root, name))
        .toList();
  }

  Path mark() {
    return directory
        .resolve(Path.of("..", "..", MARKS))
        .resolve(directory.getFileName())
        .normalize();
  }

  Path log() {
    return directory.resolve("current");
  }

  Path snapshots() {
    return directory.resolve("sm");
  }

  /** A crash while Ratis puts a leader's snapshot in place leaves the old directory beside it. */
  List<Path> snapshotFiles() throws IOException {
    List<Path> files = DiskFiles.list(snapshots());
    for (Path aside : DiskFiles.list(directory)) {
      if (files.isEmpty() && aside.toString().startsWith(snapshots() + DiskFiles.UNFINISHED)) {
        files = DiskFiles.list(aside);
      }
    }
    return files;
  }

  Path voteFile() {
    return log().resolve("raft-meta");
  }

  Path membersFile() {
    return log().resolve("raft-meta.conf");
  }

  Vote vote() throws IOException {
    if (!Files.exists(voteFile())) {
      return new Vote(0, Seal.ABSENT);
    }
    byte[] bytes = Files.readAllBytes(voteFile());
    Properties properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(bytes));
      long term = Long.parseLong(properties.getProperty("term"));
      String votedFor = properties.getProperty("votedFor");
      if (term >= 0 && votedFor != null) {
        return new Vote(term, seal(term, !votedFor.isEmpty(), bytes));
      }
    } catch (IllegalArgumentException unreadable) {
      // Reported below.
    }
    throw new DamageException(voteFile(), "does not hold a term and a vote");
  }

  Members members() throws IOException {
    if (!Files.exists(membersFile())) {
      return new Members(LogEntryProto.getDefaultInstance(), Seal.ABSENT);
    }
    byte[] bytes = Files.readAllBytes(membersFile());
    try {
      LogEntryProto entry = LogEntryProto.parseFrom(bytes);
      if (entry.hasConfigurationEntry()) {
        // One that came with a leader's snapshot has no term.
        return new Members(entry, seal(entry.getIndex(), entry.getTerm() == 0, bytes));
      }
    } catch (InvalidProtocolBufferException unreadable) {
      // Reported below.
    }
    throw new DamageException(membersFile(), "does not hold a list of members");
  }

  private static Seal seal(long number, boolean amended, byte[] bytes) {
    return new Seal(2 * number + (amended ? 1 : 0), DiskFiles.checksum(bytes));
  }
}
