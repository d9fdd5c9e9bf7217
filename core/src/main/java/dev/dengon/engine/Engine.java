package dev.dengon.engine;

import dev.dengon.DengonException;
import dev.dengon.LimitException;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.SpaceClosedException;
import dev.dengon.SpaceFullException;
import dev.dengon.Template;
import dev.dengon.TransactionLostException;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import dev.dengon.command.SpaceNames;
import dev.dengon.engine.index.Store;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Any number of named spaces that share one memory budget.
 *
 * <p>It is a deterministic state machine for one caller at a time. It owns no thread, socket, file
 * or clock: time comes in through {@link #advance}, and replies go out through a {@link Receiver},
 * which must not call back into the engine.
 */
public final class Engine {
  /** Stands for the transaction of a command that is part of none. */
  public static final long NO_TRANSACTION = 0;

  final Shared shared;
  final Map<String, SpaceState> spaces = new TreeMap<>();
  final RoomQueue room;

  /** Starts empty at a time given in nanoseconds since 1970. */
  public Engine(Limits limits, long now) {
    shared = new Shared(limits, now);
    room = new RoomQueue(shared.budget);
  }

  /** Moves time forward, never back, and fires what is due. */
  public void advance(long time) {
    while (shared.timers.fireNext(time)) {
      room.admitWhatFits();
    }
  }

  /** Returns when {@link #advance} next has something to do, or {@link Durations#FOREVER}. */
  public long nextDeadline() {
    return shared.timers.nextDeadline();
  }

  /** Returns false if a plain write, read or take would come out the same at any time. */
  public boolean dependsOnTime() {
    return shared.timers.anySet() || shared.budget.hasWaiters();
  }

  /** Adds a client of a space. A local one lives in this process, and renews by existing. */
  public Session open(String space, String clientName, boolean local) {
    return new Session(clientName, SpaceNames.checkAny(space), local);
  }

  /**
   * Runs a command. The receiver gets exactly one reply: before this returns null, or later if this
   * returns the waiter.
   */
  public @Nullable Waiter execute(
      Session session, long transactionId, Command command, Receiver receiver) {
    Waiter waiter = null;
    OpenTransaction transaction = null;
    Reply reply;
    try {
      transaction = transactionId == NO_TRANSACTION ? null : transactionOf(session, transactionId);
      reply = attempt(session, transaction, command);
      if (reply == null && command.timeout() > 0) {
        waiter = new Waiter(spaceOf(session), session, transaction, command, receiver);
        waiter.space.lines.add(waiter);
      }
    } catch (SpaceFullException full) {
      reply = Reply.Failure.of(full);
      waiter = waitForRoom(session, transaction, command, receiver, reply);
    } catch (DengonException | IllegalArgumentException refusal) {
      reply = Reply.Failure.of(refusal);
    }
    if (waiter == null) {
      receiver.receive(reply == null ? Reply.NONE : reply);
    }
    if (session.space != null) {

      settle(session.space);
    }
    return waiter != null && waiter.isWaiting() ? waiter : null;
  }

  /** Writes with the default options and returns the id: a short cut that throws its refusals. */
  public long write(Session session, Tuple tuple) {
    SpaceState space = spaceOf(session);
    shared.budget.checkRoom(shared.budget.admit(tuple), null);
    long id =
        space.news.anyoneWaits && space.handOver(tuple)
            ? shared.newId()
            : space.entries.add(tuple).id;
    settle(space);
    return id;
  }

  /** Reads or takes without waiting: a short cut that throws its refusals. */
  public @Nullable Tuple fetch(Session session, Template template, boolean takes) {
    SpaceState space = spaceOf(session);
    shared.budget.admit(template);
    Entry entry = space.verbs.firstUsable(template, takes, null, Locks.NEWCOMER);
    if (entry != null && takes) {
      space.entries.remove(entry);
      settle(space);
    }
    return entry == null ? null : entry.tuple;
  }

  /** Ends a wait as its timeout would, unless it has been answered. */
  public void withdraw(Waiter waiter) {
    if (waiter.isWaiting()) {
      waiter.giveUp();
      settle(waiter.space);
    }
  }

  /** Forgets a client's blocked calls without answering them, as when it has hung up. */
  void dropWaiters(Session session) {
    session.forgetWaiters();
    if (session.space != null) {
      settle(session.space);
    }
  }

  /** Ends a client: its blocked calls fail, its ephemeral tuples go and its transactions abort. */
  public void close(Session session) {
    end(session, true);
  }

  /** Ends a client. One that only fell silent leaves its transactions to their own leases. */
  void end(Session session, boolean abortsTransactions) {
    session.closed = true;
    SpaceState space = session.space;
    if (space == null) {
      return;
    }
    failWaiters(session, "the space was closed while this call waited");
    List.copyOf(session.ephemerals).forEach(space.entries::remove);
    if (abortsTransactions && session.openTransactions > 0) {
      for (OpenTransaction transaction : List.copyOf(space.transactions.all())) {
        if (transaction.session.equals(session)) {
          space.transactions.abort(
              transaction, session.name + " closed the space while it held the claim", 0);
        }
      }
    }
    space.sessions.remove(session);
    session.space = null;
    settle(space);
  }

  /** Bounds what all spaces may store, and lets in the waiting writes that then fit. */
  void setRoom(long bytes, String reason) {
    shared.budget.setRoom(bytes, reason);
    room.admitWhatFits();
  }

  /** Starts every transaction's lease afresh from the end of an outage. */
  void forgiveOutage(long end) {
    shared.outageEnd = end;
    for (SpaceState space : spaces.values()) {
      space.transactions.all().forEach(space.transactions::renew);
    }
  }

  private @Nullable Reply attempt(
      Session session, @Nullable OpenTransaction transaction, Command command) {
    if (command instanceof Command.Inspect) {
      // Looking at a space does not bring it into being.
      SpaceState space = spaces.get(checkOpen(session).spaceName);
      return new Reply.Inspected(
          new StatusReport(space != null ? space : new SpaceState(session.spaceName, shared), room)
              .build());
    } else if (command instanceof Command.ListSpaces) {
      checkOpen(session);
      return new Reply.Spaces(spaces.values().stream().map(StatusReport::summaryOf).toList());
    } else if (command instanceof Command.Drop drop) {
      checkOpen(session);
      return new Reply.Numeric(drop(drop.space()) ? 1 : 0);
    }
    return spaceOf(session).attempt(command, session, transaction, Locks.NEWCOMER, null);
  }

  private @Nullable Waiter waitForRoom(
      Session session,
      @Nullable OpenTransaction transaction,
      Command command,
      Receiver receiver,
      Reply refusal) {
    if (command.timeout() <= 0 || !RoomQueue.canHold(command)) {
      return null;
    }
    try {
      Waiter waiter = new Waiter(spaceOf(session), session, transaction, command, receiver);
      room.add(waiter, refusal);
      return waiter;
    } catch (LimitException noRoomToWait) {
      return null;
    }
  }

  private void settle(SpaceState space) {
    space.settle();
    room.admitWhatFits();
  }

  private OpenTransaction transactionOf(Session session, long id) {
    OpenTransaction transaction = spaceOf(session).transactions.find(id);
    if (transaction == null) {
      throw new TransactionLostException(
          "transaction "
              + id
              + " is no longer open: its lease or deadline ran out, or it was aborted");
    }
    return transaction;
  }

  private SpaceState spaceOf(Session session) {
    return session.space != null ? session.space : attach(session);
  }

  private SpaceState attach(Session session) {
    SpaceState space = spaces.get(checkOpen(session).spaceName);
    if (space == null) {
      shared.budget.limits.check(Limit.SPACES, spaces.size() + 1L);
      space = new SpaceState(session.spaceName, shared);
      spaces.put(space.name, space);
    }
    space.sessions.add(session);
    session.space = space;
    return space;
  }

  private static Session checkOpen(Session session) {
    if (session.closed) {
      throw new SpaceClosedException("the space is closed");
    }
    return session;
  }

  /** Removes a space with all it holds, and returns whether there was one. */
  public boolean drop(String name) {
    SpaceState space = spaces.remove(name);
    if (space == null) {
      return false;
    }
    for (Session session : space.sessions) {
      failWaiters(session, "the space " + name + " was dropped while this call waited");
      session.space = null;
    }
    List.copyOf(space.transactions.all())
        .forEach(transaction -> space.transactions.abort(transaction, null, 0));
    for (Store<Entry> store :
        List.of(space.entries.available, space.entries.delayed, space.entries.dead)) {
      store.all().toList().forEach(space.entries::remove);
    }
    shared.timers.cancel(space.deadlocks);
    room.admitWhatFits();
    return true;
  }

  private static void failWaiters(Session session, String message) {
    while (session.newestWaiter != null) {
      session.newestWaiter.finish(new Reply.Failure(Reply.Failure.Kind.CLOSED, message));
    }
  }
}
