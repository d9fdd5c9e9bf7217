package dev.dengon.cli;

import dev.dengon.LimitException;
import dev.dengon.Space;
import dev.dengon.SpaceClosedException;
import dev.dengon.SpaceFullException;
import dev.dengon.TransactionLostException;
import dev.dengon.UnreachableException;
import dev.dengon.Write;
import dev.dengon.wire.json.WriteRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes the lines of a stream to a space, in order, and knows at each moment how far it got.
 *
 * <p>A batch is the lines of one read of the stream, so a slow producer's tuples are not kept
 * waiting. Only one batch is in flight, so nothing is loaded after a line that failed.
 */
final class Loader {
  private record Line(long number, WriteRequest request) {}

  private final Space space;
  private final Duration waitForRoom;
  private final JsonLines lines;
  private final Progress progress;
  private final List<Line> batch = new ArrayList<>();

  // Only the loading thread writes these. Another reads them if that one is stuck at a signal.
  private volatile long nextLine;
  private volatile long lastInDoubt;
  private final AtomicLong loaded = new AtomicLong();
  private final AtomicLong present = new AtomicLong();
  private final AtomicLong ephemeral = new AtomicLong();

  Loader(Space space, InputStream in, int maxLineBytes, Duration waitForRoom, Progress progress) {
    this.space = space;
    this.waitForRoom = waitForRoom;
    this.progress = progress;
    this.lines = new JsonLines(in, maxLineBytes, this::flush);
  }

  void load(long firstLine) throws IOException, InterruptedException {
    nextLine = firstLine;
    try {
      lines.skipTo(firstLine);
      for (WriteRequest request = lines.next(); request != null; request = lines.next()) {
        add(new Line(lines.lineNumber(), request));
      }
      flush();
    } catch (IllegalArgumentException badLine) {
      flush();
      nextLine = Math.max(nextLine, lines.lineNumber());
      throw badLine;
    } catch (ClosedByInterruptException e) {
      throw new InterruptedException();
    } catch (SpaceFullException e) {
      // An interrupt ends a wait for room with a refusal.
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw e;
    }
  }

  /** Says what was loaded and what was left out. */
  String summary() {
    return "loaded "
        + Words.count(loaded.get(), "tuple")
        + (present.get() > 0 ? ", skipped " + present + " already present" : "")
        + (ephemeral.get() > 0 ? ", skipped " + ephemeral + " ephemeral" : "");
  }

  /** Says how far a load got before it failed. */
  String whereItStopped() {
    if (lastInDoubt > 0) {
      String unknown =
          lastInDoubt == nextLine ? "that line" : "lines " + nextLine + " to " + lastInDoubt;
      return "%s from before line %s; %s may or may not be loaded, and no later one is"
          .formatted(summary(), nextLine, unknown);
    }
    return loaded.get() + present.get() == 0
        ? "nothing was loaded"
        : "%s from before line %s, and nothing from there on; go on with --from-line %s"
            .formatted(summary(), nextLine, nextLine);
  }

  private void add(Line line) {
    List<Write> writes = line.request().writes();
    if (!writes.isEmpty() && writes.getFirst().options().ephemeral()) {
      // They would go as soon as this client does.
      ephemeral.addAndGet(writes.size());
    } else if (line.request().ifAbsent()) {
      flush();
      send(List.of(line));
    } else {
      batch.add(line);
    }
  }

  private void flush() {
    if (!batch.isEmpty()) {
      List<Line> ready = List.copyOf(batch);
      batch.clear();
      send(ready);
    }
    progress.show(lines.bytesRead(), loaded.get());
  }

  /** A refused batch had no effect, so it is halved until the line at fault stands alone. */
  private void send(List<Line> some) {
    try {
      write(merge(some), some.getFirst().number(), some.getLast().number());
    } catch (LimitException e) {
      if (some.size() == 1) {
        throw new LimitException("line " + nextLine + ": " + e.getMessage());
      }
      send(some.subList(0, some.size() / 2));
      send(some.subList(some.size() / 2, some.size()));
    }
  }

  private void write(WriteRequest request, long firstLine, long lastLine) {
    nextLine = firstLine;
    lastInDoubt = lastLine;
    int written = request.writes().size();
    try {
      if (request.ifAbsent()) {
        written = request.applyTo(space).size();
      } else {
        SpreadBatch.write(space, request.writes());
      }
    } catch (LimitException
        | UnreachableException
        | SpaceClosedException
        | TransactionLostException noEffect) {
      boolean oneCall = !request.ifAbsent() || request.writes().size() == 1;
      lastInDoubt = oneCall ? 0 : lastLine;
      throw noEffect;
    }
    loaded.addAndGet(written);
    present.addAndGet(request.writes().size() - written);
    nextLine = lastLine + 1;
    lastInDoubt = 0;
  }

  /** Only a single line waits for room: there might never be enough for a whole batch. */
  private WriteRequest merge(List<Line> some) {
    boolean waits = some.size() == 1 && waitForRoom.isPositive();
    List<Write> writes = new ArrayList<>(some.size());
    for (Line line : some) {
      for (Write write : line.request().writes()) {
        writes.add(
            waits ? new Write(write.tuple(), write.options().withWaitForRoom(waitForRoom)) : write);
      }
    }
    return new WriteRequest(writes, some.getFirst().request().ifAbsent());
  }
}
