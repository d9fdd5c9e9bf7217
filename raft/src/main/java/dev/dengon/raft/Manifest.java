package dev.dengon.raft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file that makes a directory Dengon's: its format, a few facts, and last a checksum. */
final class Manifest {
  static final String NAME = "dengon.properties";

  private static final int FORMAT = 1;
  private static final Pattern FORMAT_LINE = Pattern.compile("(?m)^format=(\\d{1,9})$");
  private static final String CHECKSUM = "checksum=";

  private final Path file;
  private final Properties properties = new Properties();

  private Manifest(Path file) {
    this.file = file;
  }

  /** Reads the directory's manifest, or writes its first. */
  static Manifest open(Path directory) throws IOException {
    if (!Files.exists(directory.resolve(NAME))) {
      create(directory, java.util.Map.of());
    }
    Manifest manifest = new Manifest(directory.resolve(NAME));
    manifest.read();
    return manifest;
  }

  static void create(Path directory, java.util.Map<String, String> facts) throws IOException {
    Manifest manifest = new Manifest(directory.resolve(NAME));
    manifest.properties.putAll(facts);
    manifest.set("format", Integer.toString(FORMAT));
  }

  private void read() throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    // Before the checksum, which a later format may work out differently.
    Matcher format = FORMAT_LINE.matcher(text);
    if (format.find() && Integer.parseInt(format.group(1)) > FORMAT) {
      throw new IOException(
          "%s says that the directory has format %s, and this Dengon reads up to %d; use a newer one"
              .formatted(file, format.group(1), FORMAT));
    }
    String content = text.substring(0, Math.max(0, text.lastIndexOf(CHECKSUM)));
    if (!text.equals(withChecksum(content))) {
      throw new DamageException(file, "does not match its checksum");
    }
    properties.load(new ByteArrayInputStream(content.getBytes(ISO_8859_1)));
  }

  @Nullable String get(String name) {
    return properties.getProperty(name);
  }

  synchronized void set(String name, String value) throws IOException {
    if (!value.equals(properties.setProperty(name, value))) {
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      properties.store(content, "A Dengon data directory. Do not edit.");
      DiskFiles.replace(file, withChecksum(content.toString(ISO_8859_1)).getBytes(ISO_8859_1));
    }
  }

  private static String withChecksum(String content) {
    return content
        + CHECKSUM
        + "%08x\n".formatted(DiskFiles.checksum(content.getBytes(ISO_8859_1)));
  }
}
