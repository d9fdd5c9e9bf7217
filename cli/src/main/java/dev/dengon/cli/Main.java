package dev.dengon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;

/** Runs one command on this process's streams. {@code ./dengon} starts it in a UTF-8 locale. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Signals signals = new Signals();
    Shell shell =
        new Shell(
            // A read through a channel can be interrupted.
            Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()),
            new Printer(new FileOutputStream(FileDescriptor.out)),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            System.getenv(),
            Boolean.getBoolean("dengon.terminal"),
            signals::interruptThisThread);
    int status = Exit.REFUSED;
    try {
      status = Cli.run(shell, args);
    } finally {
      signals.commandEnded(status);
    }
    System.exit(status);
  }
}
