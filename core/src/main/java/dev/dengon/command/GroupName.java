package dev.dengon.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a client greets in place of a space in order to list and drop the spaces of one group:
 * {@code #2} for its stored ones, {@code #2m} for its memory-only ones.
 */
public record GroupName(int group, boolean memoryOnly) {
  private static final Pattern FORM = Pattern.compile("#(\\d{1,4})(m?)");

  /** Returns null for any other kind of name. */
  public static @Nullable GroupName parse(String name) {
    Matcher parts = FORM.matcher(name);
    return parts.matches()
        ? new GroupName(Integer.parseInt(parts.group(1)), !parts.group(2).isEmpty())
        : null;
  }

  @Override
  public String toString() {
    return "#" + group + (memoryOnly ? "m" : "");
  }
}
