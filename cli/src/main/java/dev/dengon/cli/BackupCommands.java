package dev.dengon.cli;

import dev.dengon.client.Cluster;
import dev.dengon.raft.Backups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that copy a server's data to a file, and back. */
final class BackupCommands {
  private BackupCommands() {}

  @Command(
      header = "Copy all that a running server or cluster keeps into a file.",
      description = {
        "",
        "The copy has every stored space, with all that was acknowledged before the command began."
            + " An existing FILE is replaced only once the new copy is whole.",
        ""
      })
  static final class Backup extends ClientCommand {
    @Parameters(paramLabel = "FILE", description = "Where to put it, on this machine.")
    Path file = Path.of("");

    @Override
    int run(Shell shell) throws IOException {
      Backups.save(Cluster.at(url(shell))::backUp, file);
      shell.say("backed up to " + file + " (" + Files.size(file) + " bytes)");
      return Exit.DONE;
    }
  }

  @Command(
      header = "Make a data directory from a backup.",
      description = {"", "The result is a single server's, and can grow into a cluster.", ""})
  static final class Restore extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A file from 'dengon backup'.")
    Path file = Path.of("");

    @Option(
        names = "--data",
        paramLabel = "DIR",
        description = "A new or an empty directory. Default: ${DEFAULT-VALUE}")
    Path data = Path.of("dengon-data");

    @Override
    int run(Shell shell) throws IOException {
      Backups.restore(file, data);
      shell.say("restored into " + data + "; give that to 'dengon serve --data'");
      return Exit.DONE;
    }
  }
}
