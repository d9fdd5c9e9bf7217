package dev.dengon.command;

import dev.dengon.value.Describe;

/** The rule for names of spaces, which keeps them safe in URLs and on terminals. */
public final class SpaceNames {
  private static final int MAX_LENGTH = 128;

  private SpaceNames() {}

  /** Accepts the names of partitions and groups too, which only clients make up. */
  public static String checkAny(String name) {
    boolean derived =
        name.contains("#") && (PartitionName.parse(name) != null || GroupName.parse(name) != null);
    return derived ? name : check(name);
  }

  public static String check(String name) {
    boolean valid = !name.isEmpty() && name.length() <= MAX_LENGTH;
    for (int i = 0; valid && i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int letter = name.codePointAt(i);
      int type = Character.getType(letter);
      valid =
          Character.isLetterOrDigit(letter)
              || "._-".indexOf(letter) >= 0
              || type == Character.NON_SPACING_MARK
              || type == Character.COMBINING_SPACING_MARK;
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "a space's name is 1 to "
              + MAX_LENGTH
              + " letters, digits, dots, dashes and underscores, but got "
              + Describe.value(name));
    }
    return name;
  }
}
