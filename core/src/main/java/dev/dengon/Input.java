package dev.dengon;

import static java.util.Objects.requireNonNull;

/** One tuple that a claim or an exchange needs, and whether it is taken or only read. */
public record Input(Template template, boolean takes) {
  public Input {
    requireNonNull(template, "template");
  }

  public static Input take(Template template) {
    return new Input(template, true);
  }

  /** An input that stays in the space. While a claim reads it, nobody else can take it. */
  public static Input read(Template template) {
    return new Input(template, false);
  }

  @Override
  public String toString() {
    return (takes ? "take " : "read ") + template;
  }
}
