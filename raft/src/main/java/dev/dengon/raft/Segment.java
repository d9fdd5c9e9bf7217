package dev.dengon.raft;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogFormat;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedOutputStream;
import org.apache.ratis.util.SizeInBytes;

/**
 * One file of Ratis's log. Ratis reads the entries; what is added here is an account of every byte
 * after them, since it takes a file that ends early, for whatever reason, to be whole.
 */
final class Segment {
  static final SizeInBytes MAX_ENTRY = SizeInBytes.valueOf("8MB");

  private static final Pattern NAME =
      Pattern.compile("log_(?:inprogress_(\\d{1,18})|(\\d{1,18})-(\\d{1,18}))");

  final Path file;
  final long first;

  /** Whether Ratis was still appending to it. */
  final boolean isOpen;

  /** The last index by the file's name, if it is closed. */
  private final long promised;

  private boolean isNewest;

  // Set by read.
  long last;
  private long wholeBytes;
  private boolean isTorn;

  private Segment(Path file, Matcher name) {
    this.file = file;
    this.isOpen = name.group(1) != null;
    this.first = Long.parseLong(name.group(isOpen ? 1 : 2));
    this.promised = isOpen ? -1 : Long.parseLong(name.group(3));
    this.last = first - 1;
  }

  /** Returns the segments in a directory, unread and in order. */
  static List<Segment> in(Path directory) throws IOException {
    List<Segment> segments = new ArrayList<>();
    for (Path file : DiskFiles.list(directory)) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (name.matches()) {
        segments.add(new Segment(file, name));
      }
    }
    segments.sort(Comparator.comparingLong(segment -> segment.first));
    if (!segments.isEmpty()) {
      segments.getLast().isNewest = true;
    }
    return segments;
  }

  /** Reads the whole entries, and throws unless all that follows them could be a torn write. */
  void read(Consumer<LogEntryProto> entries) throws IOException {
    if (Files.size(file) > 0) {
      readEntries(entries);
    }
    SegmentTail tail;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(wholeBytes);
      tail = new SegmentTail(in.readAllBytes(), wholeBytes, last + 1);
    }
    isTorn = !tail.isBlank();
    if (isTorn && !(isOpen && tail.couldBeTorn())) {
      throw new DamageException(
          file, "is damaged after entry " + last + ", past byte " + wholeBytes);
    } else if (!isOpen && last != promised && !wasCutBack()) {
      throw new DamageException(file, "ends with entry " + last + " instead of " + promised);
    }
  }

  /** To drop entries that a new leader lacks, Ratis shortens the file and only then renames it. */
  boolean wasCutBack() {
    return isNewest && first <= last && last < promised;
  }

  private void readEntries(Consumer<LogEntryProto> entries) {
    try {
      LogSegment.readSegmentFile(
          file.toFile(),
          LogSegmentPath.matchLogSegment(file).getStartEnd(),
          MAX_ENTRY,
          CorruptionPolicy.EXCEPTION,
          null,
          entry -> {
            if (entry.getIndex() != last + 1) {
              throw new IllegalStateException("out of order");
            }
            int size = entry.getSerializedSize();
            wholeBytes = Math.max(wholeBytes, SegmentedRaftLogFormat.getHeaderLength());
            wholeBytes += CodedOutputStream.computeUInt32SizeNoTag(size) + size + Integer.BYTES;
            last++;
            entries.accept(entry);
          });
    } catch (IOException | IllegalStateException stopped) {
      // The entry that stopped it is in the tail, and is judged there.
    }
  }

  /** Cuts off a torn write, which Ratis would refuse if zeros follow it. */
  void repair() throws IOException {
    if (isTorn) {
      try (var open = new java.io.RandomAccessFile(file.toFile(), "rw")) {
        open.setLength(wholeBytes);
      }
    }
    // Ratis takes what it finds here to be on the disk, though a killed process left it unsynced.
    DiskFiles.sync(file);
    if (wasCutBack()) {
      DiskFiles.publish(file, file.resolveSibling("log_" + first + "-" + last));
    }
  }
}
