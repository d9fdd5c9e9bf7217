package dev.dengon.raft;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Steps on files that must survive a loss of power. */
final class DiskFiles {
  /** Ends the name of a file until it is whole. */
  static final String UNFINISHED = ".tmp";

  private DiskFiles() {}

  /** Returns a directory's entries by name, or none if it does not exist. */
  static List<Path> list(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }

  /** Adds up a directory's files, which may come and go meanwhile. */
  static long bytesIn(Path directory) {
    java.io.File[] files = directory.toFile().listFiles();
    return files == null ? 0 : Stream.of(files).mapToLong(java.io.File::length).sum();
  }

  /** Makes a directory if need be, and keeps all but its owner out. */
  static void makePrivateDirectory(Path directory) throws IOException {
    Files.createDirectories(directory);
    // A volume that belongs to someone else, as in a container, keeps the access that they gave it.
    if (Files.getOwner(directory).getName().equals(System.getProperty("user.name"))) {
      Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
    }
    syncParent(directory);
  }

  /** Leaves the file with its old content or the new, whatever happens. */
  static void replace(Path file, byte[] content) throws IOException {
    Path unfinished = file.resolveSibling(file.getFileName() + UNFINISHED);
    Files.write(unfinished, content);
    publish(unfinished, file);
  }

  /** Gives a finished file its name. */
  static void publish(Path unfinished, Path file) throws IOException {
    sync(unfinished);
    Files.move(unfinished, file, ATOMIC_MOVE);
    syncParent(file);
  }

  static void sync(Path fileOrDirectory) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrDirectory)) {
      channel.force(true);
    }
  }

  private static void syncParent(Path file) throws IOException {
    sync(file.toAbsolutePath().resolveSibling("."));
  }

  /** Java's message for some failures is only the file's name. */
  static String describe(Throwable failure) {
    return switch (failure) {
      case java.nio.file.AccessDeniedException denied -> denied.getFile() + ": permission denied";
      case java.nio.file.NoSuchFileException missing ->
          missing.getFile() + ": no such file or directory";
      default -> java.util.Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }

  static int checksum(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return (int) checksum.getValue();
  }
}
