package dev.dengon.command;

import dev.dengon.Bytes;
import dev.dengon.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened at a server's edge. The order of events is all that a replica's state
 * follows from, and is what the log holds. Times are nanoseconds since 1970.
 */
public sealed interface Event {
  /** A new leader or a restart: every connection is gone, and leases start afresh. */
  record NewTerm(long time, Limits limits) implements Event {}

  /** Time has passed. After an outage nobody could have renewed, so leases start afresh. */
  record Time(long time, boolean outage) implements Event {}

  /**
   * Until the next of these or the next term, stored tuples may not grow past {@code bytes}, nor
   * ever past the memory limit. A refusal cites the reason.
   */
  record Room(long bytes, String reason) implements Event {}

  /** A connection's greeting, with the secret to give out if it is from a new client. */
  record Greet(long connection, Hello hello, Bytes newSecret) implements Event {}

  /**
   * A request.
   *
   * @param received how many kept replies the client has had
   * @param command present if the kind is {@link Kind#COMMAND}
   */
  record Ask(
      long connection,
      Kind kind,
      long id,
      long received,
      long transaction,
      @Nullable Command command)
      implements Event {
    /** What a request asks for. */
    public enum Kind {
      COMMAND,
      PING,
      WITHDRAW,
      GOODBYE
    }
  }

  /** A client has shown life without a whole request, by sending or reading something long. */
  record Heard(long connection) implements Event {}

  record HangUp(long connection) implements Event {}
}
