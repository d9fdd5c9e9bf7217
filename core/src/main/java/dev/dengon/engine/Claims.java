package dev.dengon.engine;

import dev.dengon.Input;
import dev.dengon.LimitException;
import dev.dengon.Limits.Limit;
import dev.dengon.Output;
import dev.dengon.SpaceFullException;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.value.Describe;
import dev.dengon.value.Values;
import dev.dengon.value.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the commands that stand on a join, and commits. As in {@link Verbs}, null means "not
 * yet", and neither that nor an exception follows a change, except that a refused commit aborts.
 */
final class Claims {
  private final SpaceState space;
  private final Transactions transactions;
  private final Budget budget;

  Claims(SpaceState space) {
    this.space = space;
    this.transactions = space.transactions;
    this.budget = space.shared.budget;
  }

  Reply.@Nullable Claimed acquire(
      Command.Acquire command, Session session, long rank, @Nullable Collection<Entry> seeds) {
    List<Input> inputs = command.inputs();
    admit(inputs);
    if (command.options().attempts() > 0 && !inputs.getFirst().takes()) {
      throw new IllegalArgumentException(
          "attempts count against a claim's first input, so it must be taken, not only read");
    }
    Entry[] found = join(inputs, true, rank, seeds);
    if (found == null) {
      return null;
    }
    OpenTransaction transaction = transactions.begin(session, command.options(), command);
    for (int i = 0; i < found.length; i++) {
      if (inputs.get(i).takes()) {
        transactions.take(found[i], transaction);
      } else {
        transactions.readLock(found[i], transaction);
      }
    }
    transaction.firstInput = inputs.getFirst().takes() ? found[0] : null;
    transaction.attempt = transaction.firstInput == null ? 1 : found[0].failedAttempts() + 1;
    return new Reply.Claimed(transaction.id, found[0].failedAttempts() + 1, tuplesOf(found));
  }

  @Nullable Reply exchange(
      Command.Exchange command, Session session, long rank, @Nullable Collection<Entry> seeds) {
    List<Input> inputs = command.inputs();
    admit(inputs);
    if (rank == Locks.NEWCOMER) {
      checkVariables(command);
    }
    Entry[] found = join(inputs, false, rank, seeds);
    if (found == null) {
      return null;
    }
    List<Tuple> tuples = tuplesOf(found);
    Variables variables = Variables.of(inputs, tuples);
    List<Write> writes = new ArrayList<>(command.outputs().size());
    for (Output output : command.outputs()) {
      writes.add(fill(output, variables));
    }
    long growth = budget.admit(writes);
    for (int i = 0; i < found.length; i++) {
      growth -= inputs.get(i).takes() ? Budget.weightOf(found[i].tuple) : 0;
    }
    budget.checkRoom(growth, null);
    for (int i = 0; i < found.length; i++) {
      if (inputs.get(i).takes()) {
        transactions.take(found[i], null);
      }
    }
    space.verbs.addAll(writes, session, null);
    return new Reply.Tuples(tuples);
  }

  Reply commit(Command.Commit command, Session session, OpenTransaction transaction) {
    try {
      if (!command.writes().isEmpty()) {
        budget.checkRoom(budget.admit(command.writes()), transaction);
      }
    } catch (LimitException refusal) {
      // A full space is no fault of the job, so it does not count as an attempt.
      transactions.abort(
          transaction, refusal instanceof SpaceFullException ? null : refusal.getMessage(), 0);
      throw refusal;
    }
    transactions.commit(transaction);
    long firstId = space.verbs.addAll(command.writes(), session, null);
    return new Reply.Committed(firstId, command.next() ? claimAgain(transaction, session) : null);
  }

  private Reply.@Nullable Claimed claimAgain(OpenTransaction committed, Session session) {
    // Those who were waiting come first.
    space.settle();
    try {
      return committed.claim == null
          ? null
          : acquire(committed.claim, session, Locks.NEWCOMER, null);
    } catch (LimitException refusal) {
      // The commit stands. The caller meets the limit when it claims by itself.
      return null;
    }
  }

  private void admit(List<Input> inputs) {
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("a claim or exchange needs at least one input");
    }
    budget.limits.check(Limit.JOIN_INPUTS, inputs.size());
    for (int i = 0; i < inputs.size(); i++) {
      budget.admit(inputs.get(i).template());
    }
  }

  private Entry @Nullable [] join(
      List<Input> inputs, boolean locksReads, long rank, @Nullable Collection<Entry> seeds) {
    if (inputs.size() == 1 && inputs.getFirst().takes()) {
      Entry entry = space.verbs.firstUsable(inputs.getFirst().template(), true, null, rank);
      return entry == null ? null : new Entry[] {entry};
    }
    Join.Eligibility eligibility =
        (input, entry) ->
            input.takes()
                ? entry.isTakableBy(null)
                : (!locksReads || space.locks.mayReadLock(entry, null, rank));
    return new Join(space.entries.available, inputs, eligibility, budget.limits).solve(seeds);
  }

  private static List<Tuple> tuplesOf(Entry[] entries) {
    if (entries.length == 1) {
      return List.of(entries[0].tuple);
    }
    Tuple[] tuples = new Tuple[entries.length];
    Arrays.setAll(tuples, i -> entries[i].tuple);
    return List.of(tuples);
  }

  private static void checkVariables(Command.Exchange command) {
    Set<String> bound = new HashSet<>();
    for (Input input : command.inputs()) {
      input.template().fields().forEach(match -> Variables.collectNames(match, bound));
    }
    for (Output output : command.outputs()) {
      for (Object field : output.fields()) {
        if (field instanceof Output.Variable variable && !bound.contains(variable.name())) {
          throw new IllegalArgumentException(
              "an output uses the variable "
                  + Describe.value(variable.name())
                  + ", which no input binds");
        }
      }
    }
  }

  private static Write fill(Output output, Variables variables) {
    @Nullable Object[] fields = output.fields().toArray();
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] instanceof Output.Variable variable) {
        Object value = variables.get(variable.name());
        if (variable.addend() == null) {
          fields[i] = value;
        } else if (value instanceof Number number) {
          fields[i] = Values.add(number, variable.addend());
        } else {
          throw new IllegalArgumentException(
              "cannot add to the variable "
                  + Describe.value(variable.name())
                  + ", which holds "
                  + Describe.value(value));
        }
      }
    }
    return new Write(Tuple.of(fields), output.options());
  }
}
