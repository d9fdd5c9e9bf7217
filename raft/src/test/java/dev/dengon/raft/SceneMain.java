package dev.dengon.raft;

import java.nio.file.Path;

/**
 * Sets the scene in a directory, with a snapshot halfway, says so, and waits to be killed. It made
 * {@code sample-format-1}.
 */
final class SceneMain {
  private SceneMain() {}

  static void main(String[] args) throws Exception {
    FileSpaces spaces = Directories.open(Path.of(args[0]), new StillClock());
    Scene.set(spaces, () -> Directories.snapshot(spaces));
    System.out.println("set");
    // Ends with whoever started it.
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
