package dev.dengon.engine;

import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import org.jspecify.annotations.Nullable;

/** Where a {@link Replica}'s answers go. It must not call back into the replica. */
public interface Outlet {
  void welcome(long connection, Welcome welcome);

  /** Sends a reply; a kept one counts toward the client's acknowledgements. */
  void send(long connection, long requestId, Reply reply, boolean kept);

  /** Ends a connection after its replies, with the reason if there is one to give. */
  void close(long connection, Reply.@Nullable Failure reason);
}
