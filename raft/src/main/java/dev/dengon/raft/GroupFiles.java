package dev.dengon.raft;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;

/** Where Ratis keeps one group's files, and what is in the two that have no checksum. */
record GroupFiles(Path directory) {
  /** A file as it was. Ratis changes its version whenever it changes its bytes. */
  record Seal(long version, int checksum) {
    static final Seal ABSENT = new Seal(-1, 0);

    boolean contradicts(Seal other) {
      return version == other.version && checksum != other.checksum;
    }
  }

  record Vote(long term, Seal seal) {}

  record Members(LogEntryProto entry, Seal seal) {}

  Path log() {
    return directory.resolve("current");
  }

  Path snapshots() {
    return directory.resolve("sm");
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
