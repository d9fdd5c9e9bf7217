package dev.dengon.raft;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps every other opener out of a directory. The system lets go of it if the process dies. */
final class DirectoryLock implements Closeable {
  static final String NAME = "lock";

  /** Asked first, since closing any channel to a file drops all of a process's locks on it. */
  private static final Map<Path, DirectoryLock> HELD = new ConcurrentHashMap<>();

  private final Path directory;
  private final FileChannel channel;

  private DirectoryLock(Path directory, FileChannel channel) {
    this.directory = directory;
    this.channel = channel;
  }

  static synchronized DirectoryLock acquire(Path directory) throws IOException {
    Path real = directory.toRealPath();
    if (HELD.containsKey(real)) {
      throw new IOException(directory + " is in use: this process has it open already");
    }
    FileChannel channel = FileChannel.open(real.resolve(NAME), CREATE, WRITE);
    try {
      if (channel.tryLock() == null) {
        throw new IOException(
            directory
                + " is in use by another process; to share it, serve it and open a dengon:// URL");
      }
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
    DirectoryLock lock = new DirectoryLock(real, channel);
    HELD.put(real, lock);
    return lock;
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD.remove(directory, this);
    }
  }
}
