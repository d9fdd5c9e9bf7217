package dev.dengon.wire;

import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.engine.Outlet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a replica has said, in order. */
final class Transcript implements Outlet {
  /** {@code content} is a {@link Welcome}, a {@link Reply} or a {@link Closed}. */
  record Said(long connection, long requestId, Object content, boolean kept) {}

  record Closed(Reply.@Nullable Failure reason) {}

  private final List<Said> said = new ArrayList<>();

  @Override
  public void welcome(long connection, Welcome welcome) {
    said.add(new Said(connection, 0, welcome, false));
  }

  @Override
  public void send(long connection, long requestId, Reply reply, boolean kept) {
    said.add(new Said(connection, requestId, reply, kept));
  }

  @Override
  public void close(long connection, Reply.@Nullable Failure reason) {
    said.add(new Said(connection, 0, new Closed(reason), false));
  }

  List<Said> drain() {
    List<Said> drained = List.copyOf(said);
    said.clear();
    return drained;
  }
}
