package dev.dengon.spi;

import dev.dengon.Status;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.List;

/** The spaces that are kept together with a client's own. See {@link dev.dengon.Admin}. */
public interface Catalog {
  List<Status.Summary> spaces();

  boolean drop(String space);

  /** Returns the spaces of the one engine behind a backend. */
  static Catalog of(Backend backend) {
    return new Catalog() {
      @Override
      public List<Status.Summary> spaces() {
        return ((Reply.Spaces) Caller.finish(backend, 0, new Command.ListSpaces())).spaces();
      }

      @Override
      public boolean drop(String space) {
        return Results.number(Caller.finish(backend, 0, new Command.Drop(space))) != 0;
      }
    };
  }
}
