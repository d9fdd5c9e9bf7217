package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's options and config file, and what becomes of its data when they change. */
class ServeTest extends ShellTestBase {
  private static final String SPLIT = "split.orders.field = 1\nsplit.orders.partitions = ";

  @TempDir Path folder;
  private String address;

  private String[] serving(String config, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("dengon.properties"), config);
    return Stream.concat(
            Stream.of("serve", "--listen", "127.0.0.1:0", "--config", file.toString()),
            Stream.of(options))
        .toArray(String[]::new);
  }

  private Running ready(String config, String... options) throws IOException {
    Running serve = start(serving(config, options));
    eventually(
        () ->
            serve.out.toString(UTF_8).endsWith("\n")
                || serve.err.toString(UTF_8).contains("dengon: "));
    assertThat(serve.out.toString(UTF_8)).as(serve.err.toString(UTF_8)).startsWith("ready ");
    address = serve.out.toString(UTF_8).strip().replaceAll("^ready |default$", "");
    return serve;
  }

  private static List<String> orders(int count) {
    return IntStream.range(0, count).mapToObj(id -> "[\"order\"," + id + "]").toList();
  }

  @Test
  void dataSurvivesARestartButForMemoryOnlySpaces() throws IOException {
    String config = "data = kept\ngroups = 3\nmemory-only = scratch, cache-*\n";
    List<String> names = List.of("a", "b", "c", "cache-1", "d", "scratch", "scratch2");
    try (Running serve = ready(config)) {
      names.forEach(name -> run("write", "--url", address + name, "1").lines());
      assertThat(spaces()).isEqualTo(names);
      run("drop", "--url", address, "b").lines();
      run("drop", "--url", address, "cache-1").lines();
      run("drop", "--url", address, "cache-1").failedWith(1, "no space");
      run("write", "--url", address + "cache-2", "1").lines();
      assertThat(serve.stop().status()).isZero();
    }
    try (Running _ = ready(config)) {
      assertThat(spaces()).containsExactly("a", "c", "d", "scratch2");
    }
    run(serving("data = kept\nmemory-only = scr*"))
        .failedWith(2, "scratch2", "memory-only", "dump");
    assertThat(run("take", "--url", "file:" + folder.resolve("kept") + "?space=d", "_").lines())
        .containsExactly("[1]");
  }

  private List<String> spaces() {
    return run("spaces", "--url", address).lines().stream()
        .skip(1)
        .map(row -> row.split(" ", 2)[0])
        .toList();
  }

  @Test
  void aSpaceIsRepartitionedByDumpDropAndLoad() throws IOException {
    String data = "data = kept\ngroups = 2\n";
    String dump;
    try (Running _ = ready(data + SPLIT + 3)) {
      pipe(String.join("\n", orders(50)), "load", "--url", address + "orders", "-").lines();
    }
    run(serving(data + SPLIT + 4)).failedWith(2, "3 partitions", "4 partitions", "hide");
    run(serving(data)).failedWith(2, "3 partitions", "not split");
    String file = "file:" + folder.resolve("kept") + "?space=orders";
    assertThat(run("list", "--url", file).lines()).containsExactlyInAnyOrderElementsOf(orders(50));
    try (Running _ = ready(data + SPLIT + 3)) {
      dump = run("dump", "--url", address + "orders").out();
      run("drop", "--url", address, "orders").lines();
    }
    try (Running _ = ready(data + SPLIT + 4)) {
      pipe(dump, "load", "--url", address + "orders", "-").lines();
      assertThat(run("list", "--url", address + "orders").lines())
          .containsExactlyInAnyOrderElementsOf(orders(50));
      assertThat(run("take", "--url", address + "orders", "order", "7").lines()).hasSize(1);
    }
  }

  @Test
  void aLoadIntoPartitionsStopsExactlyAtARefusedLine() throws IOException {
    try (Running _ = ready("memory = true\nlimit.fields = 2\n" + SPLIT + 4)) {
      String lines = String.join("\n", orders(20));
      pipe(lines + "\n[1,2,3]\n" + lines + "\n", "load", "--url", address + "orders", "-")
          .failedWith(3, "line 21", "loaded 20 tuples");
      assertThat(run("list", "--url", address + "orders").lines())
          .containsExactlyInAnyOrderElementsOf(orders(20));
    }
  }

  @Test
  void optionsWinOverAFileAsWindowsSavesIt() throws IOException {
    String config =
        "\uFEFFlisten = 127.0.0.1:1\r\n\r\ndata = kept \r\nlimit.fields: 1\r\nlimit.nesting =\u00a02 \r\n";
    try (Running _ = ready(config, "--memory", "--limit", "fields=2")) {
      run("write", "--url", address, "1", "2").lines();
      run("write", "--url", address, "[[[1]]]").failedWith(3, "nesting=2");
    }
    assertThat(folder.resolve("kept")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lisen = x                                     | did you mean listen?
          Memory_Only = x                               | did you mean memory-only?
          limits.memory = 1g                            | did you mean limit.memory?
          split.a.b.partition = 2                       | did you mean split.a.b.partitions?
          split.orders.field = 1                        | needs both
          split.a.field = 0;split.a.partitions = 65     | 2 to 64
          split.a.field = id;split.a.partitions = 2     | whole number
          memory-only = a;memory-only = b               | set twice
          memory-only = a b                             | a space's name
          data = here # a comment                       | a line of its own
          data = "here"                                 | no quotes
          data =                                        | needs a value
          memory = 1g                                   | true or false
          groups = 0                                    | from 1
          peers = a=127.0.0.1                           | NAME=HOST:PORT
          peers = a=127.0.0.1:1,a=127.0.0.1:2           | an earlier one
          peers = a=127.0.0.1:1,b=127.0.0.1:2;node = c  | which of the peers this is: a, b
          node = a                                      | needs --peers
          memory = true;groups = 2                      | no Raft log
          """)
  void aBadSettingIsExplained(String config, String explanation) throws IOException {
    run(serving(config.replace(';', '\n'))).failedWith(2, explanation);
  }

  @Test
  void aFileThatCannotBeUsedIsNamed() throws IOException {
    Path file = folder.resolve("other");
    run("serve", "--config", file.toString()).failedWith(2, "cannot read", "other");
    Files.writeString(file, "memory = true", UTF_16);
    run("serve", "--config", file.toString()).failedWith(2, "other is not UTF-8");
    run(serving("", "--data", file.toString())).failedWith(3, file.toString());
  }
}
