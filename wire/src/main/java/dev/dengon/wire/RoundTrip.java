package dev.dengon.wire;

import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.command.Command;
import dev.dengon.command.Event;

/**
 * Gives a request from within the process as a server would have read it. So it meets the same
 * limits, and nothing enters a log that could not be read back. For one thread at a time.
 */
public final class RoundTrip {
  private final FrameOutput output = new FrameOutput();
  private final RequestWriter writer = new RequestWriter(output);
  private final RequestReader reader;

  public RoundTrip(Limits limits) {
    reader = new RequestReader(limits);
    output.limitFrames(limits.get(Limit.REQUEST_BYTES));
  }

  /** Throws as {@link RequestReader#request} does. */
  public Event.Ask of(long connection, long id, long received, long transaction, Command command) {
    try {
      writer.acknowledge(received);
      writer.command(id, transaction, command);
      return reader.request(new FrameInput(output.array()), connection);
    } finally {
      output.clear();
    }
  }
}
