package dev.dengon.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;

/** Collects what a demo prints. */
final class Printed {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  int run(String demo, Object... args) {
    return Demos.run(demo, Stream.of(args).map(Object::toString).toList(), print(out), print(err));
  }

  Report report() {
    return new Report(print(out), print(err));
  }

  List<String> out() {
    return out.toString(UTF_8).lines().map(String::strip).toList();
  }

  String err() {
    return err.toString(UTF_8);
  }

  private static PrintStream print(ByteArrayOutputStream bytes) {
    return new PrintStream(bytes, true, UTF_8);
  }
}
