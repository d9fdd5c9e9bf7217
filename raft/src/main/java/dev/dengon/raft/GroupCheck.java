package dev.dengon.raft;

import dev.dengon.raft.GroupFiles.Seal;
import dev.dengon.wire.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.statemachine.impl.SimpleStateMachineStorage;

/** Reads all of one group's files before Ratis does. It changes nothing until all have passed. */
final class GroupCheck {
  private final GroupFiles files;
  private final HighWaterMark.Reading mark;
  private final GroupFiles.Members members;
  private final List<Segment> log;
  private long snapshotIndex = -1;
  private long lastTerm;
  private boolean membersDifferFromLog;

  private GroupCheck(GroupFiles files, HighWaterMark.Reading mark) throws IOException {
    this.files = files;
    this.mark = mark;
    this.members = files.members();
    this.log = Segment.in(files.log());
  }

  /** Repairs what a crash leaves, and throws {@link DamageException} for anything else. */
  static void run(GroupFiles files) throws IOException {
    new GroupCheck(files, HighWaterMark.Reading.of(files.mark())).run();
  }

  private void run() throws IOException {
    for (Path file : files.snapshotFiles()) {
      if (SimpleStateMachineStorage.SNAPSHOT_REGEX
          .matcher(file.getFileName().toString())
          .matches()) {
        checkSnapshot(file);
      }
    }
    for (Segment segment : log) {
      segment.read(this::note);
    }
    int firstNeeded = checkContinuity();
    checkEnd();
    checkVote();
    checkMembers();
    // Ratis purges in no fixed order, and will not start on the gaps that a crash then leaves.
    for (Segment covered : log.subList(0, firstNeeded)) {
      Files.delete(covered.file);
    }
    if (firstNeeded < log.size()) {
      log.getLast().repair();
    }
  }

  private void checkSnapshot(Path file) throws IOException {
    try {
      Snapshots.verify(file);
    } catch (IOException e) {
      throw new DamageException(e);
    }
    snapshotIndex =
        Math.max(
            snapshotIndex,
            SimpleStateMachineStorage.getTermIndexFromSnapshotFile(file.toFile()).getIndex());
  }

  private void note(LogEntryProto entry) {
    lastTerm = entry.getTerm();
    if (entry.getIndex() == members.entry().getIndex()) {
      membersDifferFromLog = !entry.equals(members.entry());
    }
  }

  /** Returns where in the list the unbroken run of segments that follows the snapshot starts. */
  private int checkContinuity() throws DamageException {
    if (log.isEmpty() || log.getLast().last < snapshotIndex) {
      return log.size();
    }
    int start = log.size() - 1;
    while (start > 0
        && !log.get(start - 1).isOpen
        && log.get(start - 1).last + 1 == log.get(start).first) {
      start--;
    }
    Segment first = log.get(start);
    long before = start == 0 ? -1 : log.get(start - 1).last;
    if (before >= first.first) {
      throw new DamageException(first.file, "overlaps " + log.get(start - 1).file);
    } else if (first.first <= snapshotIndex + 1) {
      return start;
    }
    long from = Math.max(before, snapshotIndex) + 1;
    throw new DamageException(
        first.file,
        "starts with entry %d, and entries %d to %d are gone: %s is missing, or a snapshot in %s"
            .formatted(
                first.first,
                from,
                first.first - 1,
                files.log().resolve("log_" + from + "-" + (first.first - 1)),
                files.snapshots()));
  }

  private long lastIndex() {
    return Math.max(snapshotIndex, log.isEmpty() ? -1 : log.getLast().last);
  }

  private void checkEnd() throws DamageException {
    long expected = Math.max(mark.committed(), mark.stoppedAt());
    if (lastIndex() >= expected) {
      return;
    }
    String loss = "entries %d to %d were acknowledged".formatted(lastIndex() + 1, expected);
    if (!log.isEmpty() && (log.getLast().isOpen || log.getLast().wasCutBack())) {
      throw new DamageException(log.getLast().file, "is cut short or damaged at its end: " + loss);
    } else if (!Files.exists(files.directory())) {
      throw new DamageException(files.directory(), "is missing: " + loss);
    }
    throw new DamageException(
        files.log().resolve("log_inprogress_" + (lastIndex() + 1)),
        "is missing, or a snapshot in " + files.snapshots() + ": " + loss);
  }

  private void checkVote() throws IOException {
    GroupFiles.Vote vote = files.vote();
    checkSeal(files.voteFile(), vote.seal(), mark.vote());
    // Without this file, Ratis would format the group and delete its snapshots.
    if (vote.seal().equals(Seal.ABSENT) && (!log.isEmpty() || snapshotIndex >= 0)) {
      throw new DamageException(files.voteFile(), "is missing");
    } else if (vote.term() < lastTerm || vote.seal().version() < mark.vote().version()) {
      throw new DamageException(files.voteFile(), "has a term or vote older than the log's");
    }
  }

  private void checkMembers() throws DamageException {
    checkSeal(files.membersFile(), members.seal(), mark.members());
    boolean cameFromLog = members.entry().getTerm() != 0;
    if (cameFromLog && (membersDifferFromLog || members.entry().getIndex() > lastIndex())) {
      throw new DamageException(files.membersFile(), "differs from the log");
    }
  }

  private void checkSeal(Path file, Seal found, Seal sealed) throws DamageException {
    if (found.equals(Seal.ABSENT) && !sealed.equals(Seal.ABSENT)) {
      throw new DamageException(file, "is missing");
    } else if (mark.stoppedCleanly() ? !found.equals(sealed) : found.contradicts(sealed)) {
      throw new DamageException(file, "does not match its checksum");
    }
  }
}
