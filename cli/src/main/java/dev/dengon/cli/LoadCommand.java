package dev.dengon.cli;

import dev.dengon.DengonException;
import dev.dengon.Space;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Write the tuples of a JSON Lines file.",
    description = {
      "",
      "Stops at the first line that is bad or refused, and says how far it got.",
      ""
    },
    footer = {
      "",
      "A line is a tuple, or an object that gives tuples their options:",
      "  [\"job\", 1]",
      "  {\"tuple\": [\"job\", 2], \"ttl_ms\": 60000, \"delay_ms\": 500, \"priority\": 9}",
      "  {\"tuples\": [[\"slot\", 1], [\"slot\", 2]], \"if_absent\": true}"
    })
final class LoadCommand extends ClientCommand {
  @Option(names = "--from-line", paramLabel = "N", description = "Skip the lines before this one.")
  int firstLine = 1;

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description = "If the server is full, let each line wait this long for room.")
  Duration waitForRoom = Duration.ZERO;

  @Option(
      names = "--max-line-bytes",
      paramLabel = "N",
      description = "Refuse a longer line. Default: ${DEFAULT-VALUE}")
  int maxLineBytes = JsonLines.DEFAULT_MAX_LINE_BYTES;

  @Parameters(paramLabel = "FILE", description = "UTF-8 text; - is standard input.")
  File file = new File("-");

  @Override
  int run(Shell shell) throws IOException, InterruptedException {
    Check.atLeast(1, firstLine, "--from-line");
    Check.atLeast(1, maxLineBytes, "--max-line-bytes");
    boolean piped = file.getPath().equals("-");
    try (InputStream in = piped ? shell.in() : openFile();
        Space space = open(shell)) {
      Progress progress = new Progress(shell, piped ? 0 : file.length(), System::nanoTime);
      Loader loader = new Loader(space, in, maxLineBytes, waitForRoom, progress);
      shell.interruptOnSignal(Duration.ofSeconds(5), () -> shell.say(loader.whereItStopped()));
      try (progress) {
        loader.load(firstLine);
      } catch (IllegalArgumentException | DengonException | IOException | InterruptedException e) {
        int status = Cli.report(shell, e);
        shell.say(loader.whereItStopped());
        return status;
      }
      shell.say(loader.summary());
      return Exit.DONE;
    }
  }

  private InputStream openFile() {
    try {
      return Channels.newInputStream(new FileInputStream(file).getChannel());
    } catch (FileNotFoundException e) {
      throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
    }
  }
}
