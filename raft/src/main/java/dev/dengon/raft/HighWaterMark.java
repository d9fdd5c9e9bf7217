package dev.dengon.raft;

import dev.dengon.raft.GroupFiles.Seal;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * How far a group had come, kept apart from its log so that a log that lost its end can be told
 * from one whose last write was torn.
 *
 * <p>It is written before each reply and never ahead of what is synced, but is not synced itself.
 * So it is exact after the process dies, and at worst behind after the machine does.
 */
final class HighWaterMark {
  /**
   * The file's content, which fits in a sector.
   *
   * @param committed an index that no leader will ever take back
   * @param stoppedAt the log's last index at a clean stop, or {@link #RUNNING}
   */
  record Reading(long committed, long stoppedAt, Seal vote, Seal members) {
    static final long RUNNING = -2;
    static final Reading NONE = new Reading(-1, RUNNING, Seal.ABSENT, Seal.ABSENT);

    private static final int CONTENT_BYTES = 4 * Long.BYTES + 2 * Integer.BYTES;

    boolean stoppedCleanly() {
      return stoppedAt != RUNNING;
    }

    static Reading of(Path file) throws IOException {
      if (!Files.exists(file)) {
        return NONE;
      }
      byte[] bytes = Files.readAllBytes(file);
      ByteBuffer in = ByteBuffer.wrap(Arrays.copyOf(bytes, CONTENT_BYTES));
      Reading reading =
          new Reading(
              in.getLong(),
              in.getLong(),
              new Seal(in.getLong(), in.getInt()),
              new Seal(in.getLong(), in.getInt()));
      if (!Arrays.equals(bytes, reading.encode())) {
        throw new DamageException(file, "does not match its checksum");
      }
      return reading;
    }

    private byte[] encode() {
      ByteBuffer content = ByteBuffer.allocate(CONTENT_BYTES).putLong(committed).putLong(stoppedAt);
      content.putLong(vote.version()).putInt(vote.checksum());
      content.putLong(members.version()).putInt(members.checksum());
      return ByteBuffer.allocate(CONTENT_BYTES + Integer.BYTES)
          .put(content.array())
          .putInt(DiskFiles.checksum(content.array()))
          .array();
    }
  }

  private final GroupFiles group;

  /** Not a channel, which an interrupt of Ratis's thread would close. */
  private final RandomAccessFile file;

  // Guarded by this.
  private long committed;
  private long previous = -2;
  private Seal vote;
  private Seal members;

  /** Takes over the file, or makes it, and notes there that the group is running. */
  HighWaterMark(GroupFiles group) throws IOException {
    Path path = group.mark();
    if (!Files.exists(path)) {
      DiskFiles.makePrivateDirectory(path.resolveSibling("."));
      DiskFiles.replace(path, Reading.NONE.encode());
    }
    Reading found = Reading.of(path);
    this.group = group;
    this.committed = found.committed;
    this.vote = found.vote;
    this.members = found.members;
    this.file = new RandomAccessFile(path.toFile(), "rw");
    write(Reading.RUNNING);
    file.getFD().sync();
  }

  /** Notes that an entry is committed, and synced here. Call it before anyone is told so. */
  synchronized void reached(long index) {
    try {
      // Ratis's own entries, which come with each new term or member, are the ones passed over.
      if (index != previous + 1) {
        seal();
      }
      previous = index;
      if (index > committed) {
        committed = index;
        write(Reading.RUNNING);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Notes exactly what Ratis, which has stopped, left behind. */
  synchronized void close() throws IOException {
    try (file) {
      List<Segment> log = Segment.in(group.log());
      long last = -1;
      if (!log.isEmpty()) {
        log.getLast().read(_ -> {});
        DiskFiles.sync(log.getLast().file);
        last = log.getLast().last;
      }
      seal();
      write(last);
      file.getFD().sync();
    } catch (DamageException e) {
      // The mark stays as it was, and the next start reports the damage.
    }
  }

  private void seal() throws IOException {
    vote = newer(vote, group.vote().seal());
    members = newer(members, group.members().seal());
    if (Files.exists(group.log())) {
      // Ratis syncs these files, and not the renaming that puts them in place.
      DiskFiles.sync(group.log());
    }
  }

  /** Damage done while the node ran must not be sealed in. */
  private static Seal newer(Seal old, Seal current) {
    return current.contradicts(old) || current.equals(Seal.ABSENT) ? old : current;
  }

  private void write(long stoppedAt) throws IOException {
    file.seek(0);
    file.write(new Reading(committed, stoppedAt, vote, members).encode());
  }
}
