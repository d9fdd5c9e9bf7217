package dev.dengon.journal;

import dev.dengon.Bytes;
import dev.dengon.Limits;
import dev.dengon.command.Event;
import dev.dengon.command.Hello;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.spi.Clock;
import dev.dengon.value.Durations;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one journal with all that is not deterministic: connections, their requests, and time. It
 * runs on the edge. Each piece of work is {@link #begin}, any number of events, and {@link #flush}.
 *
 * <p>A term starts at the later of the clock and the replica's time, and from there follows the
 * monotonic clock. So an outage counts, and a wall clock that has jumped back turns nothing back.
 */
public final class Sequencer implements Journal.Listener {
  /** While clients hold leases the clock is read this often, so that a gap shows an outage. */
  private static final long WATCH_MILLIS = 250;

  /** A gap this long means that the server stood still, and clients could not have renewed. */
  private static final long OUTAGE_MILLIS = 1000;

  private static final int SECRET_BYTES = 16;

  private final Journal journal;
  private final Limits limits;
  private final Clock clock;
  private final Executor edge;
  private final Runnable afterAnswers;
  private final SecureRandom random = new SecureRandom();
  private final Map<Long, Peer> peers = new HashMap<>();

  /** Why no client is served; null while this is the leader. */
  private @Nullable String notLeading = "the server is starting";

  private long nextConnection;
  private long clockOffset;
  private long now;
  private boolean timeIsLogged;
  private long loggedTime;
  private long forgivenTime;
  private Event.@Nullable Room loggedRoom;
  private long nextDeadline = Durations.FOREVER;
  private boolean hasClients;
  private Clock.@Nullable Alarm alarm;
  private long alarmTime = Durations.FOREVER;

  /** {@code afterAnswers} runs on the edge whenever peers may have been given something to send. */
  public Sequencer(
      Journal journal, Limits limits, Clock clock, Executor edge, Runnable afterAnswers) {
    this.journal = journal;
    this.limits = limits;
    this.clock = clock;
    this.edge = edge;
    this.afterAnswers = afterAnswers;
  }

  public void start() {
    journal.start(edge, this);
  }

  public boolean isLeading() {
    return notLeading == null;
  }

  /** See {@link Journal#isBackedUp}. */
  public boolean isBackedUp() {
    return journal.isBackedUp();
  }

  /** Reads the clock for the events that follow. */
  public void begin() {
    long before = now;
    now = clock.now() + clockOffset;
    timeIsLogged = false;
    if (isLeading()
        && hasClients
        && (now > Durations.after(before, OUTAGE_MILLIS)
            || (now >= Durations.after(forgivenTime, WATCH_MILLIS) && journal.isStalled()))) {
      forgivenTime = now;
      logTime(true);
    }
  }

  /** Passes on a greeting, and returns the id for the connection's later events. */
  public long greet(Peer peer, Hello hello) {
    long connection = nextConnection++;
    if (notLeading != null) {
      peer.close(new Reply.Failure(Reply.Failure.Kind.UNREACHABLE, notLeading));
      return connection;
    }
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    peers.put(connection, peer);
    append(new Event.Greet(connection, hello, Bytes.of(secret)));
    return connection;
  }

  public void append(Event event) {
    if (isLeading()) {
      if (!timeIsLogged) {
        logTime(false);
      }
      journal.append(event);
    }
  }

  public void hangUp(long connection) {
    if (peers.remove(connection) != null) {
      append(new Event.HangUp(connection));
    }
  }

  public void flush() {
    if (isLeading()) {
      journal.flush();
    }
  }

  private void logTime(boolean outage) {
    timeIsLogged = true;
    loggedTime = now;
    journal.append(new Event.Time(now, outage));
    logRoom();
  }

  private void logRoom() {
    long limit = limits.get(Limits.Limit.MEMORY);
    Event.Room room = journal.room(limit);
    if (!Objects.equals(room, loggedRoom)) {
      loggedRoom = room;
      journal.append(room != null ? room : new Event.Room(limit, ""));
    }
  }

  @Override
  public void leading(long time) {
    notLeading = null;
    // Ids of another term's connections may still be in the log, and must not mean these.
    nextConnection = random.nextLong(1L << 62);
    long clockTime = clock.now();
    now = Math.max(clockTime, time);
    clockOffset = now - clockTime;
    loggedTime = now;
    journal.append(new Event.NewTerm(now, limits));
    loggedRoom = null;
    logRoom();
    journal.flush();
  }

  @Override
  public void deposed(String reason) {
    notLeading = reason;
    cancelAlarm();
    List<Peer> connected = List.copyOf(peers.values());
    peers.clear();
    connected.forEach(
        peer -> peer.close(new Reply.Failure(Reply.Failure.Kind.UNREACHABLE, reason)));
    afterAnswers.run();
  }

  @Override
  public void welcome(long connection, Welcome welcome) {
    Peer peer = peers.get(connection);
    if (peer != null) {
      peer.welcome(welcome);
    }
  }

  @Override
  public void send(long connection, long requestId, Reply reply, boolean kept) {
    Peer peer = peers.get(connection);
    if (peer != null) {
      peer.send(requestId, reply, kept);
    }
  }

  @Override
  public void close(long connection, Reply.@Nullable Failure reason) {
    Peer peer = peers.remove(connection);
    if (peer != null) {
      peer.close(reason);
    }
  }

  @Override
  public void applied(long nextDeadline, boolean hasClients) {
    this.nextDeadline = nextDeadline;
    if (hasClients && !this.hasClients) {
      // Nobody was watching the clock until now, so the gap since it was last read is no outage.
      now = clock.now() + clockOffset;
    }
    this.hasClients = hasClients;
    setAlarm();
    afterAnswers.run();
  }

  private void setAlarm() {
    // A deadline that a logged time has passed is dealt with when that is applied.
    long next = nextDeadline > loggedTime ? nextDeadline : Durations.FOREVER;
    if (hasClients) {
      next = Math.min(next, Durations.after(now, WATCH_MILLIS));
    }
    if (isLeading() && next < alarmTime) {
      cancelAlarm();
      alarmTime = next;
      alarm = clock.at(next - clockOffset, () -> edge.execute(this::tick));
    }
  }

  private void tick() {
    cancelAlarm();
    begin();
    if (isLeading() && !timeIsLogged && now >= nextDeadline && nextDeadline > loggedTime) {
      logTime(false);
    } else if (isLeading()) {
      // Writers that wait for room send nothing that would bring it up to date.
      logRoom();
    }
    flush();
    setAlarm();
  }

  private void cancelAlarm() {
    if (alarm != null) {
      alarm.cancel();
    }
    alarm = null;
    alarmTime = Durations.FOREVER;
  }
}
