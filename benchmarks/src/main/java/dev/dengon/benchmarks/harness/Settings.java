package dev.dengon.benchmarks.harness;

import dev.dengon.value.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The command line of {@code dengon bench}, which each workload's JVM parses again. */
public final class Settings {
  /** The first side of every workload is Dengon's; the others are references. */
  enum Role {
    DENGON,
    REFERENCE
  }

  @Parameters(paramLabel = "NAME", description = "Workloads or groups to run. Default: all.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--list", description = "List the workloads.")
  private boolean list;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  @Option(
      names = "--quick",
      description =
          "Check that the workloads work: a tenth of the data, short windows, no verdicts.")
  private boolean quick;

  @Option(
      names = "--window",
      paramLabel = "TIME",
      description = "The length of a window. Default: 400ms.")
  private @Nullable Duration window;

  @Option(
      names = "--windows",
      paramLabel = "N",
      description = "Measured windows a side. Default: 5.")
  private @Nullable Integer windows;

  @Option(
      names = "--warm-up",
      paramLabel = "TIME",
      description =
          "The least warm-up a side; it goes on for up to 8 times this until steady. Default: 1s.")
  private @Nullable Duration warmUp;

  @Option(names = "--only", paramLabel = "SIDE", description = "Run one side: dengon or reference.")
  private @Nullable Role only;

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "A flag for each workload's JVM. May be repeated.")
  private List<String> jvmFlags = new ArrayList<>();

  @Option(
      names = "--server-jvm",
      paramLabel = "FLAG",
      description = "A flag for the Dengon server's JVM. May be repeated.")
  private List<String> serverJvmFlags = new ArrayList<>();

  /** Returns a parser that fills in these settings. */
  public CommandLine parser() {
    return new CommandLine(this)
        .setCommandName("dengon bench")
        .setUsageHelpWidth(100)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, Settings::parseDuration)
        .registerConverter(Integer.class, Settings::parseCount);
  }

  public List<String> names() {
    return names;
  }

  public boolean wantsList() {
    return list;
  }

  public boolean wantsHelp() {
    return help;
  }

  public boolean isQuick() {
    return quick;
  }

  /** Returns how much data to use where a full run uses {@code full}. */
  public int size(int full) {
    return quick ? full / 10 : full;
  }

  public Duration window() {
    return window != null ? window : Duration.ofMillis(quick ? 40 : 400);
  }

  public int windows() {
    return windows != null ? windows : quick ? 2 : 5;
  }

  Duration warmUp() {
    return warmUp != null ? warmUp : Duration.ofMillis(quick ? 0 : 1000);
  }

  <T> List<T> chosen(List<T> sides) {
    if (only == null) {
      return sides;
    }
    return only == Role.DENGON ? sides.subList(0, 1) : sides.subList(1, sides.size());
  }

  public List<String> jvmFlags() {
    return afterCommonFlags(jvmFlags);
  }

  public List<String> serverJvmFlags() {
    return afterCommonFlags(serverJvmFlags);
  }

  /**
   * The collector is the JVM's own choice. The heap is touched beforehand because the page faults
   * of first use can cut a rate to a third for many seconds, evenly enough to pass for a steady
   * state.
   */
  private List<String> afterCommonFlags(List<String> flags) {
    Stream<String> common =
        Stream.of(
            "-Xms1g",
            "-Xmx4g",
            quick ? "-XX:-AlwaysPreTouch" : "-XX:+AlwaysPreTouch",
            "-XX:+ExitOnOutOfMemoryError",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow");
    return Stream.concat(common, flags.stream()).toList();
  }

  private static Duration parseDuration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  private static int parseCount(String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new TypeConversionException("expected a number from 1 to 999999, but got " + text);
    }
    return Integer.parseInt(text);
  }
}
