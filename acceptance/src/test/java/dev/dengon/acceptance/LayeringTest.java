package dev.dengon.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the modules and packages to the layers of the design. */
class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("dev/dengon/acceptance/"))
          .importPackages("dev.dengon");

  /** Each layer, and the others that it may use. */
  private static final Map<String, Set<String>> LAYERS =
      Map.ofEntries(
          Map.entry("api", Set.of("value", "spi")),
          Map.entry("value", Set.of("api")),
          Map.entry("command", Set.of("api", "value")),
          Map.entry("spi", Set.of("api", "value", "command")),
          Map.entry("engine", Set.of("api", "value", "command")),
          Map.entry("memory", Set.of("api", "value", "command", "spi", "engine")),
          Map.entry("partition", Set.of("api", "value", "command", "spi")),
          Map.entry("patterns", Set.of("api")),
          Map.entry("wire", Set.of("api", "value", "command")),
          Map.entry("journal", Set.of("api", "value", "command", "spi", "engine")),
          Map.entry(
              "raft",
              Set.of("api", "partition", "value", "command", "spi", "engine", "journal", "wire")),
          Map.entry("server", Set.of("api", "value", "command", "spi", "journal", "wire")),
          Map.entry("client", Set.of("api", "partition", "value", "command", "spi", "wire")),
          Map.entry("examples", Set.of("api", "patterns", "server")),
          Map.entry(
              "cli",
              Set.of(
                  "api",
                  "value",
                  "command",
                  "spi",
                  "patterns",
                  "journal",
                  "wire",
                  "raft",
                  "server",
                  "client",
                  "examples")));

  private static String layerOf(JavaClass type) {
    List<String> path = List.of(type.getPackageName().split("\\.", -1));
    return path.size() == 2 ? "api" : path.get(2);
  }

  static Set<String> layers() {
    return new TreeSet<>(LAYERS.keySet());
  }

  @Test
  void everyPackageBelongsToALayer() {
    assertThat(PRODUCT.stream().map(LayeringTest::layerOf).distinct())
        .containsExactlyInAnyOrderElementsOf(layers());
  }

  @ParameterizedTest
  @MethodSource("layers")
  void aLayerUsesOnlyThoseBelowIt(String layer) {
    noClasses()
        .that(describe("are in " + layer, type -> layerOf(type).equals(layer)))
        .should()
        .dependOnClassesThat(
            describe(
                "are outside " + LAYERS.get(layer),
                type ->
                    type.getPackageName().startsWith("dev.dengon")
                        && !layerOf(type).equals(layer)
                        && !LAYERS.get(layer).contains(layerOf(type))))
        .check(PRODUCT);
  }

  @Test
  void thePartsOfTheEngineFormNoCycle() {
    slices().matching("dev.dengon.(engine..)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theEngineOwnsNoThreadSocketFileClockOrRandomSource() {
    noClasses()
        .that()
        .resideInAPackage("dev.dengon.engine..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("java.util.concurrent..", "java.net..", "java.nio..", "java.io..")
                .or(belongToAnyOf(Thread.class, ThreadLocal.class, Timer.class, Runtime.class))
                .or(assignableTo(java.time.InstantSource.class))
                .or(assignableTo(RandomGenerator.class)))
        .orShould()
        .accessTargetWhere(describe("differs from run to run", LayeringTest::isUnrepeatable))
        .check(PRODUCT);
  }

  private static boolean isUnrepeatable(JavaAccess<?> access) {
    return access.getTargetOwner().getName().startsWith("java.")
        && access
            .getName()
            .matches(
                "now|nanoTime|currentTimeMillis|random|randomUUID|shuffle|getenv|getProperty"
                    + "|parallel|parallelStream");
  }

  @Test
  void onlyTheServerAndTheClientOpenSockets() {
    noClasses()
        .that(not(resideInAnyPackage("dev.dengon.server..", "dev.dengon.client..")))
        .should()
        .dependOnClassesThat(
            belongToAnyOf(Socket.class, ServerSocket.class)
                .or(assignableTo(java.nio.channels.NetworkChannel.class)))
        .check(PRODUCT);
  }

  @Test
  void onlyTheRaftLayerKnowsRatis() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.dengon.raft..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.ratis..")
        .check(PRODUCT);
  }

  @Test
  void onlyProgramsUseTheStandardStreams() {
    noClasses()
        .that(not(resideInAnyPackage("dev.dengon.cli..", "dev.dengon.examples..")))
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }

  @Test
  void nothingUsesJavaSerialization() {
    noClasses()
        .should()
        .dependOnClassesThat(
            belongToAnyOf(ObjectInputStream.class, ObjectOutputStream.class)
                .or(resideInAnyPackage("java.beans..", "java.rmi..")))
        .check(PRODUCT);
  }
}
