package dev.dengon.wire;

import dev.dengon.command.Fact;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Snapshot files: frames of MessagePack, and a checksum over all of them. See docs/format.md. */
public final class Snapshots {
  static final String MAGIC = "dengon-snapshot";
  static final int VERSION = 1;

  private static final int BUFFER_BYTES = 128 << 10;

  private Snapshots() {}

  /** Writes a snapshot in large pieces, and leaves the stream open. */
  public static void write(List<Fact> facts, OutputStream stream) throws IOException {
    CRC32C checksum = new CRC32C();
    new FactWriter(new CheckedOutputStream(stream, checksum)).writeAll(facts);
    new DataOutputStream(stream).writeInt((int) checksum.getValue());
  }

  /** Throws, naming the file, unless it is a whole snapshot in a format that can be read. */
  public static void verify(Path file) throws IOException {
    checkSum(file);
    try (InputStream stream = Files.newInputStream(file)) {
      open(file, stream);
    }
  }

  /** Gives a file's facts to the consumer, and none unless {@link #verify} would pass it. */
  public static void read(Path file, Consumer<Fact> consumer) throws IOException {
    checkSum(file);
    try (InputStream stream = Files.newInputStream(file)) {
      open(file, stream).readFacts(consumer);
    } catch (RuntimeException e) {
      throw new IOException("the snapshot " + file + " cannot be read: " + e, e);
    }
  }

  private static FactReader open(Path file, InputStream stream) throws IOException {
    FactReader reader = new FactReader(stream);
    int version;
    try {
      version = reader.version();
    } catch (IllegalArgumentException e) {
      throw damaged(file, "it does not begin as a snapshot does");
    }
    if (version != VERSION) {
      throw new IOException(
          "the snapshot "
              + file
              + " has format "
              + version
              + ", and this Dengon reads only format "
              + VERSION);
    }
    return reader;
  }

  private static void checkSum(Path file) throws IOException {
    long remaining = Files.size(file) - Integer.BYTES;
    if (remaining <= 0) {
      throw damaged(file, "it is too short");
    }
    CRC32C checksum = new CRC32C();
    byte[] buffer = new byte[(int) Math.min(remaining, BUFFER_BYTES)];
    try (DataInputStream stream = new DataInputStream(Files.newInputStream(file))) {
      for (; remaining > 0; remaining -= buffer.length) {
        int length = (int) Math.min(remaining, buffer.length);
        stream.readFully(buffer, 0, length);
        checksum.update(buffer, 0, length);
      }
      if (stream.readInt() != (int) checksum.getValue()) {
        throw damaged(file, "its checksum does not match");
      }
    }
  }

  private static IOException damaged(Path file, String how) {
    return new IOException("the snapshot " + file + " is damaged: " + how);
  }
}
