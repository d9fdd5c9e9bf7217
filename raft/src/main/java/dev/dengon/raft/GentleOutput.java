package dev.dengon.raft;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/**
 * Writes a large file beside a log that is in use. It syncs as it goes, so that the log's own syncs
 * never wait behind all of it, and gives up before it takes the last of the disk from the log.
 */
final class GentleOutput extends OutputStream {
  private static final int STEP_BYTES = 2 << 20;

  /** A step, and the 4 MiB that Ratis sets aside at a time for the log. */
  private static final int MIN_FREE_BYTES = STEP_BYTES + (4 << 20);

  private final Path path;
  private final FileOutputStream file;
  private final BooleanSupplier stopped;
  private long unsynced;

  GentleOutput(Path path, BooleanSupplier stopped) throws IOException {
    this.path = path;
    this.file = new FileOutputStream(path.toFile());
    this.stopped = stopped;
  }

  @Override
  public void write(int value) throws IOException {
    file.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (stopped.getAsBoolean()) {
      throw new IOException("the writing of " + path + " was called off");
    }
    unsynced += length;
    if (unsynced >= STEP_BYTES) {
      unsynced = 0;
      file.getChannel().force(false);
      if (path.toFile().getUsableSpace() < (long) MIN_FREE_BYTES + length) {
        throw new IOException("the disk has no room for " + path);
      }
    }
    file.write(bytes, offset, length);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
