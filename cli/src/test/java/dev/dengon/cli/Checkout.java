package dev.dengon.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A checkout with the real launcher scripts, in a path with a space and behind a link. In place of
 * Maven, which is already running, its build delivers a jar that points to this JVM's class path.
 */
final class Checkout {
  private Checkout() {}

  static void create(Path home) throws IOException {
    Path root = root(home);
    for (String folder : List.of("scripts", "cli/src/main", "../bin")) {
      Files.createDirectories(root.resolve(folder));
    }
    for (String file :
        List.of(
            "dengon",
            "scripts/fresh-build.sh",
            "scripts/find-jdk.sh",
            "scripts/jvm.options",
            "pom.xml",
            "cli/pom.xml")) {
      Files.copy(Path.of("..", file), root.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.createSymbolicLink(home.resolve("bin/dengon"), root.resolve("dengon"));
    writeClassPathJar(root.resolve("all.jar"));
    Path build =
        Files.writeString(
            root.resolve("build"),
            """
            #!/bin/sh
            echo "build output"
            mkdir -p cli/target/quick/lib
            cp all.jar cli/target/quick/dengon-cli-0.jar
            cp all.jar cli/target/quick/lib/dengon-core-0.jar
            """);
    build.toFile().setExecutable(true);
  }

  static void changeSources(Path home) throws IOException {
    Files.createTempFile(root(home).resolve("cli/src/main"), "New", ".java");
  }

  private static Path root(Path home) {
    return home.resolve("my checkout");
  }

  private static void writeClassPathJar(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
