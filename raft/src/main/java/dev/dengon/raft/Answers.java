package dev.dengon.raft;

import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.engine.Outlet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replica's answers to one batch, gathered on Ratis's thread to be given out on the edge. */
final class Answers implements Outlet {
  private List<Consumer<Outlet>> gathered = new ArrayList<>();

  /** False while applying other leaders' batches, whose answers are for their connections. */
  boolean wanted;

  @Override
  public void welcome(long connection, Welcome welcome) {
    add(outlet -> outlet.welcome(connection, welcome));
  }

  @Override
  public void send(long connection, long requestId, Reply reply, boolean kept) {
    add(outlet -> outlet.send(connection, requestId, reply, kept));
  }

  @Override
  public void close(long connection, Reply.@Nullable Failure reason) {
    add(outlet -> outlet.close(connection, reason));
  }

  private void add(Consumer<Outlet> answer) {
    if (wanted) {
      gathered.add(answer);
    }
  }

  List<Consumer<Outlet>> drain() {
    List<Consumer<Outlet>> drained = gathered;
    gathered = new ArrayList<>();
    return drained;
  }
}
