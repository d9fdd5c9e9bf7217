package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.Admin;
import dev.dengon.DeadLetter;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.command.SpaceNames;
import java.util.List;

/** The administrative verbs, each as a command. */
record BackedAdmin(Backend backend, Catalog catalog) implements Admin {
  @Override
  public Status status() {
    return ((Reply.Inspected) ask(new Command.Inspect())).status();
  }

  @Override
  public List<Write> dump() {
    return ((Reply.Dumped) ask(new Command.Dump())).writes();
  }

  @Override
  public List<DeadLetter> deadLetters(Template template) {
    return ((Reply.DeadLetters) ask(new Command.ListDead(requireNonNull(template, "template"))))
        .letters();
  }

  @Override
  public long retryDeadLetters(Template template) {
    return Results.number(ask(new Command.RetryDead(requireNonNull(template, "template"))));
  }

  @Override
  public long purgeDeadLetters(Template template) {
    return Results.number(ask(new Command.PurgeDead(requireNonNull(template, "template"))));
  }

  @Override
  public List<Status.Summary> spaces() {
    return catalog.spaces();
  }

  @Override
  public boolean drop(String space) {
    return catalog.drop(SpaceNames.check(space));
  }

  private Reply ask(Command command) {
    return Caller.finish(backend, 0, command);
  }
}
