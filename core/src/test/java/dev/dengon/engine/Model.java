package dev.dengon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Template;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Receiver;
import dev.dengon.command.Reply;
import dev.dengon.engine.ModelState.Call;
import dev.dengon.engine.ModelState.Row;
import dev.dengon.engine.ModelState.Txn;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** A space made of plain lists, which after every step tries every blocked call again. */
final class Model {
  final ModelState state;

  /**
   * The rules leave open which of several cycles is broken first, so the model checks the engine's
   * choice.
   */
  final Deque<Long> deadlockVictims = new ArrayDeque<>();

  private final ModelLocks locks;
  private final ModelVerbs verbs;
  private ModelClock.Alarm deadlockCheck;
  private boolean brokeDeadlocks;

  Model(long memory) {
    state = new ModelState(memory);
    locks = new ModelLocks(state);
    verbs = new ModelVerbs(state, locks, this::serveWaiters);
  }

  void execute(int number, Session session, long transaction, Command command, Receiver receiver) {
    Call call = new Call();
    call.number = number;
    call.session = session;
    call.txn = transaction(transaction);
    call.command = command;
    call.receiver = receiver;
    Reply reply =
        transaction != Engine.NO_TRANSACTION && call.txn == null
            ? new Reply.Failure(Reply.Failure.Kind.LOST, "")
            : verbs.attempt(call);
    if (command.timeout() == 0
        || !(call.waitsForRoom() ? ModelState.FULL.equals(reply) : reply == null)) {
      receiver.receive(reply == null ? Reply.NONE : reply);
    } else if (weight(call) + state.waiting.stream().mapToLong(Model::weight).sum()
        > state.memory) {
      receiver.receive(ModelState.FULL);
    } else {
      state.waiting.add(call);
      call.timeout = state.clock.at(state.clock.in(command.timeout()), () -> giveUp(call));
    }
    settle();
  }

  void withdraw(int number) {
    giveUp(state.waiting.stream().filter(call -> call.number == number).findFirst().orElseThrow());
    settle();
  }

  void close(Session session) {
    state.fail(call -> call.session.equals(session), Reply.Failure.Kind.CLOSED);
    state.matches(Template.all(), row -> session.equals(row.owner)).forEach(state::remove);
    state.transactions.stream()
        .filter(txn -> txn.session.equals(session))
        .toList()
        .forEach(txn -> state.abort(txn, "", 0));
    settle();
  }

  void advance(long time) {
    while (state.clock.ringNext(time)) {
      if (!brokeDeadlocks) {
        serveWaiters();
      }
      brokeDeadlocks = false;
      admitWriters();
    }
  }

  private Txn transaction(long id) {
    return state.transactions.stream().filter(txn -> txn.id == id).findFirst().orElse(null);
  }

  private static long weight(Call call) {
    return Budget.weightOf(call.command, call.inputs());
  }

  private void giveUp(Call call) {
    state.answer(call, call.waitsForRoom() ? ModelState.FULL : Reply.NONE);
  }

  private void settle() {
    serveWaiters();
    admitWriters();
  }

  private void admitWriters() {
    for (List<Call> writers = waiting(Call::waitsForRoom);
        !writers.isEmpty();
        writers = waiting(Call::waitsForRoom)) {
      Call first = writers.getFirst();
      List<Write> writes =
          first.command instanceof Command.WriteIfAbsent one
              ? List.of(one.write())
              : ((Command.WriteAll) first.command).writes();
      if (!state.fits(ModelVerbs.weight(writes), first.txn)) {
        return;
      }
      serve(first);
      serveWaiters();
    }
  }

  /** Available rows go first, then transactions' own writes, then the news that nothing exists. */
  private void serveWaiters() {
    for (boolean served = true; served; ) {
      served = offerAvailable() || offerOwnWrites() || offerNothing();
    }
    long blocked =
        state.waiting.stream().map(call -> call.txn).filter(Objects::nonNull).distinct().count();
    if (blocked >= 2 && deadlockCheck == null) {
      deadlockCheck = state.clock.at(state.clock.in(50), this::breakDeadlocks);
    }
  }

  private boolean offerAvailable() {
    locks.shownToReaders = Set.copyOf(state.fresh);
    state.fresh.clear();
    boolean served = serveInOrder(Model::isReader, this::hasAvailableMatch);
    locks.shownToReaders = Set.of();
    return serveInOrder(call -> !isReader(call), this::hasAvailableMatch) || served;
  }

  private boolean offerOwnWrites() {
    Predicate<Call> hasOwnMatch =
        call ->
            !state
                .matches(
                    call.inputs().getFirst().template(),
                    row -> ModelLocks.isOwnWrite(row, call.txn))
                .isEmpty();
    return serveInOrder(Model::isReader, hasOwnMatch)
        || serveInOrder(call -> !isReader(call), hasOwnMatch);
  }

  private boolean offerNothing() {
    return serveInOrder(_ -> true, _ -> true);
  }

  private boolean hasAvailableMatch(Call call) {
    return call.inputs().size() > 1 || locks.usable(call).stream().anyMatch(Row::isAvailable);
  }

  /** Stops after a call that made something available, so that all start over. */
  private boolean serveInOrder(Predicate<Call> included, Predicate<Call> ready) {
    boolean served = false;
    for (Call call : waiting(call -> !call.waitsForRoom() && included.test(call))) {
      if (state.fresh.isEmpty() && ready.test(call)) {
        served |= serve(call);
      }
    }
    return served;
  }

  private static boolean isReader(Call call) {
    return call.command instanceof Command.Fetch fetch && !fetch.takes();
  }

  private List<Call> waiting(Predicate<Call> wanted) {
    return state.waiting.stream().filter(wanted).toList();
  }

  private boolean serve(Call call) {
    Reply reply = verbs.attempt(call);
    if (reply != null) {
      state.answer(call, reply);
    }
    return reply != null;
  }

  private void breakDeadlocks() {
    for (var stuck = locks.stuck(); !stuck.isEmpty(); stuck = locks.stuck()) {
      assertThat(deadlockVictims).as("aborts to end a deadlock").isNotEmpty();
      Txn victim = transaction(deadlockVictims.removeFirst());
      assertThat(ModelLocks.isYoungestOfACycle(victim, stuck))
          .as("the victim is the youngest of a cycle")
          .isTrue();
      state.fail(call -> victim.equals(call.txn), Reply.Failure.Kind.DEADLOCK);
      state.abort(victim, null, 0);
      serveWaiters();
    }
    deadlockCheck = null;
    brokeDeadlocks = true;
  }
}
