package dev.dengon.cli;

import dev.dengon.Space;
import dev.dengon.UnreachableException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works on a space. It checks its input first, and then calls {@link #open}. */
abstract class ClientCommand extends Subcommand {
  @Option(
      names = "--url",
      paramLabel = "URL",
      order = 99,
      description = "The space. Default: DENGON_URL, or else%n" + Space.DEFAULT_URL)
  @Nullable String url;

  final String url(Shell shell) {
    if (url != null) {
      return url;
    }
    String inherited = shell.environment().getOrDefault("DENGON_URL", "");
    return inherited.isBlank() ? Space.DEFAULT_URL : inherited;
  }

  final Space open(Shell shell) {
    try {
      return Space.open(url(shell));
    } catch (UnreachableException e) {
      if (url(shell).startsWith("file:")) {
        throw e;
      }
      throw new UnreachableException(
          e.getMessage()
              + "\nStart a server with 'dengon serve', or name one with --url or DENGON_URL.",
          e);
    }
  }
}
