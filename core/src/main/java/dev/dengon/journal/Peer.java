package dev.dengon.journal;

import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import org.jspecify.annotations.Nullable;

/** One connection, as a {@link Sequencer} sees it. Called on the edge, so it never blocks. */
public interface Peer {
  void welcome(Welcome welcome);

  /** Sends a reply; a kept one counts toward the client's acknowledgements. */
  void send(long requestId, Reply reply, boolean kept);

  /** Ends the connection after its replies, with the reason if there is one to give. */
  void close(Reply.@Nullable Failure reason);
}
