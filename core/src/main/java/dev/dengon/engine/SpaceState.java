package dev.dengon.engine;

import dev.dengon.DengonException;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One space. After every command and timer it {@link #settle settles}, which restores the invariant
 * that no blocked call could go on.
 */
final class SpaceState {
  final String name;
  final Shared shared;
  final News news = new News();
  final Entries entries;
  final Lines lines;
  final Transactions transactions;
  final Locks locks;
  final Deadlocks deadlocks;
  final Verbs verbs;
  final Claims claims;

  /** The sessions that hold a reference to this. */
  final Set<Session> sessions = new LinkedHashSet<>();

  int waiterCount;

  /** How often a blocked call was tried again and had to go on waiting. */
  long triedInVain;

  private long served;

  SpaceState(String name, Shared shared) {
    this.name = name;
    this.shared = shared;
    entries = new Entries(shared, news, this::settle);
    lines = new Lines(entries.available, news);
    transactions = new Transactions(shared, this);
    locks = new Locks(this);
    deadlocks = new Deadlocks(this);
    verbs = new Verbs(this);
    claims = new Claims(this);
  }

  /** Returns the reply, or null if the command has to wait. Throws to refuse it. */
  @Nullable Reply attempt(
      Command command,
      Session session,
      @Nullable OpenTransaction transaction,
      long rank,
      @Nullable Collection<Entry> seeds) {
    return switch (command) {
      case Command.Fetch fetch -> verbs.fetch(fetch, transaction, rank);
      case Command.WriteAll batch -> verbs.writeAll(batch.writes(), session, transaction);
      case Command.Commit commit -> claims.commit(commit, session, required(transaction));
      case Command.WriteIfAbsent write -> verbs.writeIfAbsent(write, session, transaction);
      case Command.Replace replace -> verbs.replace(replace, session, transaction);
      case Command.Count count -> verbs.count(count.template(), transaction);
      case Command.Abort abort -> {
        transactions.abort(required(transaction), abort.error(), abort.delay());
        yield Reply.NONE;
      }
      case Command.KeepAlive _ -> {
        transactions.renew(required(transaction));
        yield Reply.NONE;
      }
      case Command _ when transaction != null ->
          throw new IllegalArgumentException(
              command.getClass().getSimpleName() + " cannot be part of a transaction");
      case Command.Acquire claim -> claims.acquire(claim, session, rank, seeds);
      case Command.Exchange exchange -> claims.exchange(exchange, session, rank, seeds);
      case Command.Begin begin ->
          new Reply.Numeric(transactions.begin(session, begin.options(), null).id);
      case Command.Clear clear -> verbs.clear(clear.template());
      case Command.Renew renew -> verbs.renew(renew);
      case Command.Cancel cancel -> verbs.cancel(cancel);
      case Command.Reschedule reschedule -> verbs.reschedule(reschedule);
      case Command.Dump _ -> new Archive(this).dump();
      case Command.ListDead list -> new Archive(this).listDead(list.template());
      case Command.RetryDead retry -> new Archive(this).retryDead(retry.template());
      case Command.PurgeDead purge -> new Archive(this).purgeDead(purge.template());
      case Command.Inspect _, Command.ListSpaces _, Command.Drop _ ->
          throw new AssertionError("the engine answers " + command + " itself");
    };
  }

  private static OpenTransaction required(@Nullable OpenTransaction transaction) {
    if (transaction == null) {
      throw new IllegalArgumentException("commit, abort and keep-alive need a transaction");
    }
    return transaction;
  }

  /** Tries a blocked call again, and returns whether its wait is over. */
  boolean serve(Waiter waiter, @Nullable Collection<Entry> seeds) {
    Reply reply;
    try {
      reply = attempt(waiter.command, waiter.session, waiter.transaction, waiter.rank, seeds);
    } catch (DengonException | IllegalArgumentException refusal) {
      reply = Reply.Failure.of(refusal);
    }
    if (reply != null) {
      served++;
      waiter.finish(reply);
    } else {
      triedInVain++;
    }
    return reply != null;
  }

  /**
   * Gives a new tuple straight to a blocked take, if storing and offering it could end no other
   * way. Returns whether it did.
   */
  boolean handOver(Tuple tuple) {
    Line line =
        lines.readers.isEmpty() && news.contended.isEmpty()
            ? lines.takers.candidates(tuple).next()
            : null;
    if (line == null || line.plainTake == null || !line.plainTake.matches(tuple)) {
      return false;
    }
    line.first().finish(new Reply.Tuples(List.of(tuple)));
    return true;
  }

  void settle() {
    if (news.anyoneWaits) {
      serveWaiters();
    }
    deadlocks.checkSoon();
  }

  /**
   * Offers what is available to readers and then to the rest, longest-waiting first. Next come
   * transactions' own writes, and only then is anyone told that nothing exists. Whatever a served
   * call writes starts this over.
   */
  private void serveWaiters() {
    lines.refile();
    // Whether a reader is still held back can follow from any change, so those are always retried.
    long servedAtLastRetry = -1;
    while (true) {
      if (!news.arrived.isEmpty()
          || !news.unlocked.isEmpty()
          || (!news.contended.isEmpty() && servedAtLastRetry != served)) {
        servedAtLastRetry = served;
        offerAvailable();
      } else if (!news.writers.isEmpty()) {
        drain(news.writers).forEach(this::offerOwnWrites);
        lines.refile();
      } else if (!news.left.isEmpty()) {
        List<Entry> left = drain(news.left);
        Round round = new Round(this, lines.waitingOnLocks, true);
        if (!round.run(left)) {
          round.abandon();
          news.left.addAll(left);
        }
      } else {
        return;
      }
    }
  }

  private void offerOwnWrites(OpenTransaction transaction) {
    List<Waiter> waiters = new ArrayList<>(transaction.waiters);
    waiters.removeIf(waiter -> RoomQueue.canHold(waiter.command));
    waiters.sort(Comparator.comparing(waiter -> Line.inputsOf(waiter.command).getFirst().takes()));
    for (Waiter waiter : waiters) {
      Template template = Line.inputsOf(waiter.command).getFirst().template();
      if (locks.ownWrites(template, transaction).next() != null
          && serve(waiter, null)
          && news.writers.contains(transaction)) {
        return;
      }
    }
  }

  private void offerAvailable() {
    Round takers = new Round(this, lines.takers, false);
    List<Entry> onOffer = new ArrayList<>();
    List<Entry> added;
    do {
      List<Entry> arrived = drain(news.arrived);
      added = arrived;
      if (!news.unlocked.isEmpty() || !news.contended.isEmpty()) {
        added = new ArrayList<>(arrived);
        added.addAll(drain(news.unlocked));
        added.addAll(drain(news.contended));
      }
      onOffer.addAll(added);
      if (!lines.readers.isEmpty()) {
        locks.offering(onOffer, arrived);
        new Round(this, lines.readers, false).run(added);
      }
      locks.offering(onOffer, List.of());
    } while (!takers.run(added));
    locks.offering(List.of(), List.of());
  }

  private static <T> List<T> drain(Collection<T> items) {
    List<T> copy = new ArrayList<>(items);
    items.clear();
    return copy;
  }
}
