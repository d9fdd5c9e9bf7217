package dev.dengon.cli;

/** Checks of options' values. */
final class Check {
  private Check() {}

  static int atLeast(int min, int value, String option) {
    if (value < min) {
      throw new IllegalArgumentException(option + " is at least " + min + ", but got " + value);
    }
    return value;
  }
}
