package dev.dengon.cli;

import dev.dengon.Limits;
import dev.dengon.value.Describe;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a server's settings from Java properties. */
final class ConfigFile {
  private static final String LIMIT = "limit.";
  private static final Pattern SPLIT = Pattern.compile("split\\.(.+)\\.(field|partitions)");

  private final Path file;
  private final Map<String, String> values = new LinkedHashMap<>();
  private final ServeSettings settings = new ServeSettings();

  private ConfigFile(Path file) {
    this.file = file;
  }

  static ServeSettings read(Path file) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException("cannot read the config file " + file);
    }
    ConfigFile config = new ConfigFile(file);
    try {
      config.load();
      config.values.forEach(config::apply);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8; save it as that", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
    return config.settings;
  }

  private void load() throws IOException {
    // Left to itself, Properties forgets the order and lets the last of two equal keys win.
    new Properties() {
      @Override
      public synchronized @Nullable Object put(Object key, Object value) {
        if (values.put(ServeSettings.trim((String) key), ServeSettings.trim((String) value))
            != null) {
          throw new IllegalArgumentException(Describe.value(key) + " is set twice");
        }
        return null;
      }
    }.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
  }

  private void apply(String key, String value) {
    List<String> known = keysLike(key);
    if (!known.contains(key)) {
      String typed = key.toLowerCase(Locale.ROOT);
      known.sort(Comparator.comparingInt(other -> distance(typed, other)));
      throw new IllegalArgumentException(
          "unknown key " + Describe.value(key) + "; did you mean " + known.getFirst() + "?");
    }
    try {
      if (value.matches("[\"'].*|.*\\s#.*")) {
        throw new IllegalArgumentException(
            "a value has no quotes, and a comment needs a line of its own");
      }
      set(key, value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(key + " = " + value + ": " + e.getMessage(), e);
    }
  }

  private void set(String key, String value) {
    Matcher split = SPLIT.matcher(key);
    if (split.matches()) {
      String prefix = "split." + split.group(1);
      String field = values.get(prefix + ".field");
      String partitions = values.get(prefix + ".partitions");
      if (field == null || partitions == null) {
        throw new IllegalArgumentException(
            "a split needs both " + prefix + ".field and " + prefix + ".partitions");
      }
      settings.split(split.group(1), field, partitions);
    } else if (key.startsWith(LIMIT)) {
      settings.setLimit(key.substring(LIMIT.length()), value);
    } else if (key.equals("data") && !value.isEmpty()) {
      // Starting from another directory must not start an empty server.
      settings.set(key, file.resolveSibling(value).toString());
    } else {
      settings.set(key, value);
    }
  }

  /** Returns the valid keys, those of a split for the space that this key seems to name. */
  private static List<String> keysLike(String key) {
    List<String> keys = new ArrayList<>(ServeSettings.KEYS);
    for (Limits.Limit limit : Limits.Limit.values()) {
      keys.add(LIMIT + limit.setting());
    }
    Matcher named = Pattern.compile("[^.]+\\.(.+?)(\\.[^.]*)?").matcher(key);
    String space = named.matches() ? named.group(1) : "SPACE";
    keys.add("split." + space + ".field");
    keys.add("split." + space + ".partitions");
    return keys;
  }

  /** Counts the letters that are in only one of the two, given their order. */
  private static int distance(String a, String b) {
    int[] common = new int[b.length() + 1];
    for (int i = 0; i < a.length(); i++) {
      int[] before = common.clone();
      for (int j = 1; j <= b.length(); j++) {
        common[j] =
            a.charAt(i) == b.charAt(j - 1) ? before[j - 1] + 1 : Math.max(before[j], common[j - 1]);
      }
    }
    return a.length() + b.length() - 2 * common[b.length()];
  }
}
